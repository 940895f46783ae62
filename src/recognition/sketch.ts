// What the ordered methods keep of a shape, in 16-bit integers: a loop round its parts, points on
// its holes, and points on all its edges if it has several parts. An index stores this, so a change
// here needs a new format version.

import { type BoundaryRing, boundaryOf } from '../geometry/boundary.js';
import { compose, type Matrix } from '../geometry/matrix.js';
import { allot } from '../geometry/outline.js';
import { Path } from '../geometry/path.js';
import { floats, withScratch } from '../geometry/scratch.js';
import type { Shape } from '../geometry/shape.js';
import { tourOf } from '../geometry/tour.js';

const LOOP_POINTS = 384;
const HOLE_POINTS = 64;
const EDGE_POINTS = 128;
/** The places of the header's fields. cpp/ordered/figure.hpp reads them too. */
const [SOLID, HOLES, PERIMETER, SCATTERED, HEADER] = [0, 1, 2, 3, 4];
const FIRST_HOLE = HEADER + 2 * LOOP_POINTS;
const FIRST_EDGE = FIRST_HOLE + 2 * HOLE_POINTS;
export const SKETCH_SIZE = FIRST_EDGE + 2 * EDGE_POINTS;
const UNIT = 4096;
const RADIUS = 0.8;

export interface Sketch {
  values: Int16Array;
  /** From the shape's coordinates to the loop's, which is centred and has an RMS radius of 0.8. */
  toUnit: Matrix;
}

/** The area of the holes, as a share of all that the outer rings enclose. */
export const holeShare = (values: Int16Array): number => values[HOLES] / UNIT;
/** Whether the shape has several parts. */
export const isScattered = (values: Int16Array): boolean => values[SCATTERED] !== 0;
/** Without the zeros at the end. */
export const trimmed = (values: Int16Array): Int16Array =>
  values[SCATTERED] ? values : values.subarray(0, values[HOLES] ? FIRST_EDGE : FIRST_HOLE);
/** From about 5 for a disc to 30 and more for a comb. */
export const perimeterOf = (values: Int16Array): number => values[PERIMETER] / 64;

/** Lengths are measured after smoothing, so that the steps of pixels do not count. */
function evenLoop(rings: readonly BoundaryRing[]): Float64Array {
  const { path, start } = tourOf(rings);
  const rough = path.resample(LOOP_POINTS, start);
  const smooth = floats(rough.length);
  for (let at = 0, size = rough.length; at < size; at++) {
    smooth[at] =
      0.5 * rough[at] +
      0.25 *
        (rough[at < 2 ? at + size - 2 : at - 2] + rough[at + 2 < size ? at + 2 : at + 2 - size]);
  }
  const smoothed = new Path(smooth, true);
  return smoothed.length > 0 ? smoothed.resample(LOOP_POINTS) : rough;
}

/** Centres, scales, and turns the first point onto the x axis: any pose then rounds alike. */
function unitFrame(loop: Float64Array): Matrix {
  let [x, y, squares] = [0, 0, 0];
  for (let at = 0; at < loop.length; at += 2) {
    x += loop[at] / LOOP_POINTS;
    y += loop[at + 1] / LOOP_POINTS;
    squares += (loop[at] * loop[at] + loop[at + 1] * loop[at + 1]) / LOOP_POINTS;
  }
  const scale = RADIUS / Math.sqrt(Math.max(squares - x * x - y * y, 1e-12));
  const angle = Math.atan2(loop[1] - y, loop[0] - x);
  const [a, b] = [scale * Math.cos(angle), scale * Math.sin(angle)];
  return [
    [a, b, -a * x - b * y],
    [-b, a, b * x - a * y],
    [0, 0, 1],
  ];
}

const clamped = (value: number): number =>
  Math.max(-32_767, Math.min(Math.floor(value + 0.5), 32_767));

function write(
  points: Float64Array,
  [[a, b, x], [c, d, y]]: Matrix,
  into: Int16Array,
  first: number,
): void {
  for (let at = 0; at < points.length; at += 2) {
    into[first + at] = clamped(UNIT * (a * points[at] + b * points[at + 1] + x));
    into[first + at + 1] = clamped(UNIT * (c * points[at] + d * points[at + 1] + y));
  }
}

export const sketchOf = (shape: Shape): Sketch => withScratch(() => draw(shape));

function draw(shape: Shape): Sketch {
  const { rings, toLocal, oriented } = boundaryOf(shape);
  const parts = rings.filter((ring) => !ring.enclosed);
  const holes = rings.filter((ring) => ring.enclosed);
  const loop = evenLoop(parts);
  const frame = unitFrame(loop);
  const values = new Int16Array(SKETCH_SIZE);
  write(loop, frame, values, HEADER);
  const sample = (some: readonly BoundaryRing[], points: number, first: number): void => {
    let at = first;
    for (const [index, count] of allot(some, points).entries()) {
      write(some[index].path.resample(count, some[index].start), frame, values, at);
      at += 2 * count;
    }
  };
  sample(holes, HOLE_POINTS, FIRST_HOLE);
  if (parts.length > 1) sample(rings, EDGE_POINTS, FIRST_EDGE);
  values[SCATTERED] = Number(parts.length > 1);
  const area = (some: BoundaryRing[]): number =>
    some.reduce((sum, ring) => sum + Math.abs(ring.area), 0);
  values[SOLID] = Number(oriented);
  values[HOLES] = holes.length && Math.ceil(UNIT * Math.min(area(holes) / area(parts), 1));
  values[PERIMETER] = clamped(
    64 * Math.hypot(frame[0][0], frame[0][1]) * new Path(loop, true).length,
  );
  return { values, toUnit: compose(frame, toLocal) };
}
