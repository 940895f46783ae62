// The parts that tests and benchmarks reach directly. The package leaves this out.
export { table } from './cli/terminal.js';
export { boundaryOf } from './geometry/boundary.js';
export {
  compose,
  determinant,
  identity,
  invert,
  linearPart,
  transpose,
} from './geometry/matrix.js';
export { boundingBox } from './geometry/point-set.js';
export { contains, signedArea } from './geometry/polygon.js';
export { smooth } from './geometry/smoothing.js';
export { readPicture } from './io/formats/png.js';
export { Scanner } from './io/text/scanner.js';
export { replaceFile } from './io/write-file.js';
export { POINT_EXTENSIONS, pointsAs } from './io/write-points.js';
export { Crew, callNative, release } from './native/crew.js';
export { plotComparison } from './plot/comparison.js';
export { element, FIXED, MOVING, MUTED, page, RULE, text } from './plot/svg.js';
export { maskField } from './raster/mask.js';
export { RunFinder } from './raster/runs.js';
export { traceRings } from './raster/trace.js';
export { samplePoints } from './recognition/alignment.js';
export { METHODS, matcherFor } from './recognition/methods.js';
export { MEASURES } from './recognition/ordered-scores.js';
export { prepare } from './recognition/prepared.js';
export { rerank } from './recognition/rerank.js';
export { measureRetrieval } from './recognition/retrieval.js';
export { readSettings } from './recognition/settings.js';
export { SKETCH_SIZE, sketchOf } from './recognition/sketch.js';
export { modelOf } from './registration/models.js';
export { quotaCores } from './support/cores.js';
export { least } from './support/least.js';
export { seeded } from './support/random.js';
export { finish, ranges } from './support/task.js';
