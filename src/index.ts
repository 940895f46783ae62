export { PointSet, type Points, type TypedArray } from './geometry/point-set.js';
export {
  type Frame,
  Shape,
  type ShapeJSON,
  type ShapeLike,
  type ShapeOptions,
} from './geometry/shape.js';
export type { ReadOptions } from './io/format.js';
export { readShape, readShapes } from './io/read-shapes.js';
export type { Mask } from './raster/mask.js';
export { compare } from './recognition/compare.js';
export {
  type DistanceMatrix,
  distanceMatrix,
  type MatrixOptions,
} from './recognition/distance-matrix.js';
export { type Evaluation, evaluate } from './recognition/evaluate.js';
export type { Comparison, PointMatch } from './recognition/matcher.js';
export type { MatchOptions, Method } from './recognition/methods.js';
export { type ErrorCode, ShapefitError } from './support/errors.js';
export type { Limits } from './support/limits.js';
export type { Progress, TaskOptions } from './support/task.js';
export { Transform } from './transform/transform.js';
