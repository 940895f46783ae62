// The routes that compute.
import { type TSchema, Type } from 'typebox';
import { joined, PointSet, type Points } from '../geometry/point-set.js';
import { compare, distanceMatrix, register, Shape, type ShapeLike, Transform } from '../index.js';
import { isRecord } from '../support/options.js';
import { ranges, Task, type TaskOptions } from '../support/task.js';
import { type Call, listed } from './call.js';
import {
  ANSWERS,
  bodyOf,
  MATCHING,
  POINTS,
  REGISTERING,
  SHAPE,
  SHAPES,
  TRANSFORM,
} from './schemas.js';

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  url: string;
  summary: string;
  body?: TSchema;
  answer: TSchema;
  /** `name` is the rest of a URL that ends in a star. A string or a stream is JSON already. */
  handle(call: Call, name: string): Promise<unknown>;
}

/** About a tenth of a second. */
const SHORT_PAIRS = 2000;

const pointsText = (points: PointSet): unknown =>
  listed(
    '',
    points.count,
    (start, end) => Array.from({ length: end - start }, (_, at) => points.at(start + at)),
    '',
  );

export const COMPUTING: Route[] = [
  {
    method: 'POST',
    url: '/v1/compare',
    summary: 'How alike two shapes are, and how the first maps onto the second',
    body: bodyOf({ query: SHAPE, template: SHAPE }, MATCHING),
    answer: ANSWERS.compare,
    async handle(call) {
      const [query, template] = [await call.shape('query'), await call.shape('template')];
      return call.run('short', () => compare(query, template, call.options));
    },
  },
  {
    method: 'POST',
    url: '/v1/matrix',
    summary: 'The distance from every query to every template, row by row',
    body: bodyOf({ queries: SHAPES }, { against: SHAPES, rerank: Type.Boolean(), ...MATCHING }),
    answer: ANSWERS.matrix,
    async handle(call) {
      const queries = await call.shapes('queries');
      const against = call.body.against ? await call.shapes('against') : undefined;
      const templates = (against ?? queries).length;
      const pairs = (queries.length + (call.body.rerank ? templates : 0)) * templates;
      const { rows, columns, data } = await call.run(pairs > SHORT_PAIRS ? 'long' : 'short', () =>
        distanceMatrix(queries, { ...call.options, against }),
      );
      return listed(
        `{"rows":${rows},"columns":${columns},"data":`,
        data.length,
        (start, end) => Array.from(data.subarray(start, end)),
        '}',
      );
    },
  },
  {
    method: 'POST',
    url: '/v1/register',
    summary: 'The transform that brings one set of points onto another',
    body: bodyOf({ moving: POINTS, fixed: POINTS }, REGISTERING),
    answer: ANSWERS.register,
    async handle(call) {
      const [moving, fixed] = [await call.points('moving'), await call.points('fixed')];
      // A large fit's steps are long, so it leaves a thread to the other requests.
      const threads = Math.max(call.options.threads - 1, 1);
      return call.run('long', () => register(moving, fixed, { ...call.options, threads }));
    },
  },
  {
    method: 'POST',
    url: '/v1/apply',
    summary: 'Points moved by a transform',
    body: bodyOf(
      { transform: TRANSFORM, points: POINTS },
      {
        inverse: Type.Boolean(),
        affine: Type.Boolean({ description: "Only a warp's affine stage." }),
      },
    ),
    answer: POINTS,
    async handle(call) {
      const { transform: saved, inverse, affine } = call.body;
      const whole = Array.isArray(saved) ? Transform.fromMatrix(saved) : Transform.fromJSON(saved);
      const transform = affine ? whole.affine : whole;
      const points = verticesOf(await call.points('points'));
      return pointsText(
        await call.run(points.count > 10_000 ? 'long' : 'short', () =>
          applyInTurns(inverse ? transform.inverse() : transform, points, call.options),
        ),
      );
    },
  },
  {
    method: 'POST',
    url: '/v1/read',
    summary: "A file's shape. With `sample`, a file of points gives at most that many of them.",
    body: bodyOf({ file: POINTS }, { sample: Type.Integer({ minimum: 1 }) }),
    answer: POINTS,
    async handle(call) {
      if (!call.body.sample) return call.shape('file');
      const found = await call.points('file');
      return found instanceof Shape
        ? found
        : pointsText(verticesOf(found).sample(Number(call.body.sample)));
    },
  },
];

const verticesOf = (input: Points | ShapeLike): PointSet =>
  isRecord(input) && 'rings' in input
    ? joined(Shape.from(input as ShapeLike).rings)
    : PointSet.view(input as Points);

/** `apply` would hold the event loop for seconds on a million points. */
async function applyInTurns(
  transform: Transform,
  { dimension, count, data }: PointSet,
  options: TaskOptions,
): Promise<PointSet> {
  const task = new Task(options);
  const moved = new Float64Array(data.length);
  for (const { start, end } of ranges(count, 500)) {
    moved.set(
      transform.apply({ dimension, data: data.subarray(start * dimension, end * dimension) }).data,
      start * dimension,
    );
    await task.breathe();
  }
  return new PointSet(dimension, moved);
}
