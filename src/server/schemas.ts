// What the routes take and give. These check a request's outline, and the library its numbers.
import { type TProperties, type TSchema, Type } from 'typebox';
import { BACKGROUNDS } from '../raster/picture.js';
import { DEFAULT_METHOD, METHODS } from '../recognition/methods.js';
import { SETTINGS } from '../recognition/settings.js';
import { REGISTRATION_METHODS } from '../registration/options.js';
import { TRANSFORM_KINDS } from '../transform/kinds.js';

const choice = (values: readonly string[], description?: string): TSchema =>
  Type.Enum([...values], { description });
const numbers = Type.Array(Type.Number());
const orNull = (schema: TSchema): TSchema => Type.Union([schema, Type.Null()]);
const optional = (properties: TProperties): TProperties =>
  Object.fromEntries(
    Object.entries(properties).map(([name, schema]) => [name, Type.Optional(schema)]),
  );
const structure = (description: string): TSchema =>
  Type.Unsafe({ type: ['array', 'object'], description });

export const SHAPE = structure(
  'An outline as [[x, y], ...], or { rings, closed, frame, name, label }. In a form, a file.',
);
export const SHAPES = Type.Array(SHAPE, {
  description: 'In a form, one or more files, each of one or many shapes.',
});
export const POINTS = structure(
  'Points as [[x, y], ...] or [[x, y, z], ...], or a shape. In a form, a file.',
);
export const TRANSFORM = structure('A saved transform, as the other routes give it, or a matrix.');

const READING = {
  pick: Type.Union([Type.String(), Type.Integer()], {
    description: "Which of a file's many shapes.",
  }),
  split: Type.Union([Type.Boolean(), choice(['objects', 'labels'])]),
  background: choice(BACKGROUNDS),
  closed: Type.Boolean(),
  decimal: choice(['.', ',']),
  dimension: Type.Integer(),
  scale: Type.Boolean(),
};

export const MATCHING = {
  method: choice(METHODS, `${DEFAULT_METHOD} by default.`),
  mirror: Type.Boolean({ description: 'False tells a left hand from a right one.' }),
  ...Object.fromEntries(
    Object.entries(SETTINGS).map(([name, { about, least, greatest }]) => [
      name,
      Type.Number({ description: about, minimum: least, maximum: greatest }),
    ]),
  ),
};

export const REGISTERING = {
  transform: choice(TRANSFORM_KINDS, 'rigid by default.'),
  method: choice(REGISTRATION_METHODS),
  mirror: Type.Boolean(),
  initial: Type.Union([TRANSFORM, Type.Literal('centroids')]),
  maxDistance: Type.Number(),
  landmarks: Type.Array(Type.Array(Type.Integer())),
};

/** A misspelt option is refused, and so is one that is the server's to set. */
export const bodyOf = (required: TProperties, options: TProperties): TSchema =>
  Type.Object(
    { ...required, ...optional({ ...options, ...READING, threads: Type.Integer({ minimum: 1 }) }) },
    { additionalProperties: false },
  );

const found = { name: Type.String(), distance: Type.Number() };

export const ANSWERS = {
  error: Type.Object({ code: Type.String(), message: Type.String() }),
  compare: Type.Object({
    distance: Type.Number(),
    mirrored: Type.Boolean(),
    scores: Type.Object({}, { additionalProperties: Type.Number() }),
    transform: TRANSFORM,
    matches: Type.Array(Type.Object({ from: numbers, to: numbers, weight: Type.Number() })),
  }),
  matrix: Type.Object({ rows: Type.Integer(), columns: Type.Integer(), data: numbers }),
  register: Type.Object({
    transform: TRANSFORM,
    overlap: Type.Number(),
    rmse: orNull(Type.Number()),
    maxDistance: Type.Number(),
    cost: Type.Number(),
    converged: Type.Boolean(),
  }),
  search: Type.Array(Type.Object({ ...found, label: Type.Optional(Type.String()) })),
  classify: Type.Object({ ...found, label: orNull(Type.String()), margin: orNull(Type.Number()) }),
  add: Type.Object({ added: Type.Integer(), replaced: Type.Integer(), unchanged: Type.Integer() }),
  remove: Type.Object({ removed: Type.Integer() }),
  size: Type.Object({ size: Type.Integer() }),
};
