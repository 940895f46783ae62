// Poses between the two frames: where to start from, and how to tell fits apart.
import {
  affineMap,
  compose,
  determinant,
  identity,
  invert,
  linearPart,
  type Matrix,
  transpose,
} from '../geometry/matrix.js';
import { PointSet } from '../geometry/point-set.js';
import type { Start } from '../native/registration-jobs.js';
import { type Problem, toFrame } from './problem.js';

const dimensionOf = ({ affine }: Start): number => Math.floor(Math.sqrt(affine.length));

export function matrixOf(start: Start): Matrix {
  const rows = new PointSet(dimensionOf(start), start.affine).toArray();
  return affineMap(transpose(rows.slice(0, -1)), rows.at(-1));
}

export function startFrom(matrix: Matrix, width: number): Start {
  return { affine: new Float64Array(transpose(matrix.slice(0, -1)).flat()), width };
}

/** The RMS stretch. */
export function scaleOf(start: Start): number {
  const dimension = dimensionOf(start);
  return Math.hypot(...start.affine.subarray(0, dimension * dimension)) / Math.sqrt(dimension);
}

export function withScale(start: Start, scale: number): Start {
  const factor = scale / scaleOf(start);
  const linear = dimensionOf(start) ** 2;
  return {
    ...start,
    affine: start.affine.map((value, at) => (at < linear ? factor * value : value)),
  };
}

export const isMirrored = (start: Start): boolean => determinant(linearPart(matrixOf(start))) < 0;

/** 1 for a pose that does not turn, down to −1 for half a turn in the plane. */
export function uprightness(start: Start): number {
  const dimension = dimensionOf(start);
  let trace = 0;
  for (let axis = 0; axis < dimension; axis++) trace += start.affine[axis * (dimension + 1)];
  return trace / (dimension * scaleOf(start));
}

export const isNear = (fit: Start, other: Start, gap: number): boolean =>
  fit.affine.reduce((sum, value, at) => sum + (value - other.affine[at]) ** 2, 0) <=
  (gap * scaleOf(fit)) ** 2;

/** Drops each fit that moves the set to within `gap` radii of where an earlier one does. */
export function distinct<T extends Start>(fits: readonly T[], gap: number): T[] {
  const kept: T[] = [];
  for (const fit of fits) if (!kept.some((other) => isNear(fit, other, gap))) kept.push(fit);
  return kept;
}

/** A map between the sets' own units, as one between their frames. */
export function betweenFrames({ moving, fixed }: Problem, matrix: Matrix): Matrix {
  return compose(toFrame(fixed), matrix, invert(toFrame(moving)));
}

/** Centre on centre. Mirroring is in y, as between an image and a plane. */
export function centred(dimension: number, scale: number, mirrored: boolean): Matrix {
  const linear = linearPart(identity(dimension));
  return affineMap(
    linear.map((row, axis) =>
      row.map((value) => value * (mirrored && axis === 1 ? -scale : scale)),
    ),
  );
}

function planeTurns(count: number): Matrix[] {
  return Array.from({ length: count }, (_, step) => {
    const [cos, sin] = [
      Math.cos((2 * Math.PI * step) / count),
      Math.sin((2 * Math.PI * step) / count),
    ];
    return affineMap([
      [cos, -sin],
      [sin, cos],
    ]);
  });
}

/** The 24 rotations of a cube. */
const CUBE_TURNS = ['012', '021', '102', '120', '201', '210']
  .flatMap((order) =>
    Array.from({ length: 8 }, (_, signs) =>
      [0, 1, 2].map((row) =>
        [0, 1, 2].map((column) =>
          Number(order[row]) !== column ? 0 : (signs >> row) & 1 ? -1 : 1,
        ),
      ),
    ),
  )
  .filter((turn) => determinant(turn) > 0)
  .map((turn) => affineMap(turn));

/** Centre on centre, and the principal directions on each other in every way: or at 16 angles. */
export function principalStarts(
  problem: Problem,
  scale: number,
  mirrored: boolean,
  width: number,
): Start[] {
  const { dimension } = problem;
  const [from, to] = [problem.moving, problem.fixed].map(({ directions }) =>
    affineMap(new PointSet(dimension, directions).toArray()),
  );
  const [before, after] = [compose(centred(dimension, scale, mirrored), from), transpose(to)];
  return (dimension === 2 ? planeTurns(16) : CUBE_TURNS).map((turn) =>
    startFrom(compose(after, turn, before), width),
  );
}
