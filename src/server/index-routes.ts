// The routes of an index.
import { Type } from 'typebox';
import { Shape, type ShapeIndex, type ShapeLike } from '../index.js';
import { show } from '../support/errors.js';
import type { Call } from './call.js';
import type { LaneName } from './gate.js';
import { Refusal } from './refusal.js';
import type { Route } from './routes.js';
import { ANSWERS, bodyOf, MATCHING, SHAPE } from './schemas.js';

const FINDING = { query: SHAPE, shape: SHAPE, exact: Type.Boolean(), ...MATCHING };

function queryOf(call: Call): Promise<ShapeLike> {
  if ('query' in call.body === 'shape' in call.body)
    throw new Refusal('INVALID_ARGUMENT', 'expected the shape as one of query and shape');
  return call.shape('query' in call.body ? 'query' : 'shape');
}

const laneOf = ({ body }: Call): LaneName =>
  body.exact || body.rerank || Number(body.k) > 100 ? 'long' : 'short';
const missing = (name: string): Refusal =>
  new Refusal('NOT_FOUND', `no shape is named ${show(name)}`);

export const indexRoutes = (index: ShapeIndex): Route[] => [
  {
    method: 'POST',
    url: '/v1/search',
    summary: "A shape's nearest in the index. The shape is `query` or `shape`.",
    body: bodyOf(
      {},
      { ...FINDING, k: Type.Integer({ minimum: 1, maximum: 10_000 }), rerank: Type.Boolean() },
    ),
    answer: ANSWERS.search,
    async handle(call) {
      const query = await queryOf(call);
      return call.run(laneOf(call), () => index.search(query, call.options));
    },
  },
  {
    method: 'POST',
    url: '/v1/classify',
    summary: 'The label of the nearest shape. The shape is `query` or `shape`.',
    body: bodyOf({}, { ...FINDING, maxDistance: Type.Number() }),
    answer: ANSWERS.classify,
    async handle(call) {
      const query = await queryOf(call);
      return call.run(laneOf(call), () => index.classify(query, call.options));
    },
  },
  {
    method: 'GET',
    url: '/v1/shapes',
    summary: 'How many shapes the index has',
    answer: ANSWERS.size,
    handle: async () => ({ size: index.size }),
  },
  {
    method: 'GET',
    url: '/v1/shapes/*',
    summary: 'A shape as it was added',
    answer: SHAPE,
    handle: async (_, name) => (await index.get(name)) ?? Promise.reject(missing(name)),
  },
  {
    method: 'PUT',
    url: '/v1/shapes/*',
    summary: 'Adds or replaces a shape. The body is the shape, or has it as `shape`.',
    body: Type.Union([
      bodyOf({ shape: SHAPE }, { label: Type.String() }),
      Type.Object(
        {
          rings: Type.Array(Type.Unknown()),
          ...Object.fromEntries(
            ['closed', 'frame', 'name', 'label'].map((field) => [
              field,
              Type.Optional(Type.Unknown()),
            ]),
          ),
        },
        { additionalProperties: false },
      ),
      Type.Array(Type.Unknown()),
    ]),
    answer: ANSWERS.add,
    async handle(call, name) {
      const shape = Shape.from(
        'shape' in call.body ? await call.shape('shape') : (call.body as ShapeLike),
      );
      const label = (call.body.label ?? shape.label) as string | undefined;
      return call.run('writes', () =>
        index.add([{ ...shape, name, label }], { ...call.options, replace: true }),
      );
    },
  },
  {
    method: 'DELETE',
    url: '/v1/shapes/*',
    summary: 'Removes a shape',
    answer: ANSWERS.remove,
    handle: async (call, name) =>
      (await call.run('writes', () => index.remove([name], call.options)))
        ? { removed: 1 }
        : Promise.reject(missing(name)),
  },
];
