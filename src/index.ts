export { type PrototypeOptions, selectPrototypes } from './collection/prototypes.js';
export type { Added, Classification, Neighbour } from './collection/results.js';
export {
  type AddOptions,
  type ClassifyOptions,
  type IndexOptions,
  type SearchOptions,
  ShapeIndex,
} from './collection/shape-index.js';
export { PointSet, type Points, type TypedArray } from './geometry/point-set.js';
export {
  type Frame,
  Shape,
  type ShapeJSON,
  type ShapeLike,
  type ShapeOptions,
} from './geometry/shape.js';
export type { ReadOptions } from './io/format.js';
export { readPoints, readShape } from './io/read-file.js';
export { readShapes } from './io/read-shapes.js';
export type { Mask } from './raster/mask.js';
export type { DistanceMatrix } from './recognition/all-pairs.js';
export { compare } from './recognition/compare.js';
export {
  distanceMatrix,
  type MatrixOptions,
} from './recognition/distance-matrix.js';
export { type Evaluation, evaluate } from './recognition/evaluate.js';
export type { Nearest } from './recognition/leaders.js';
export type { Comparison, PointMatch } from './recognition/matcher.js';
export type { MatchOptions, Method } from './recognition/methods.js';
export { type NearestOptions, nearestShapes } from './recognition/nearest-shapes.js';
export { type Deviation, deviation } from './registration/deviation.js';
export type { RegisterOptions, RegistrationMethod } from './registration/options.js';
export { type Registration, register } from './registration/register.js';
export { type ErrorCode, ShapefitError } from './support/errors.js';
export type { Limits } from './support/limits.js';
export type { Progress, TaskOptions } from './support/task.js';
export { type ImageOptions, transformImage } from './transform/image.js';
export { Transform } from './transform/transform.js';
