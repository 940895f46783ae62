import { ShapefitError } from '../support/errors.js';
import { PointSet } from './point-set.js';
import { floats } from './scratch.js';

/** An affine map as (d + 1) × (d + 1) rows, acting on column vectors. */
export type Matrix = number[][];

// These run in every compare. Plain loops leave a fraction of the garbage that callbacks do.
function zeros(size: number): Matrix {
  const rows: Matrix = new Array(size);
  for (let row = 0; row < size; row++) rows[row] = new Array(size).fill(0);
  return rows;
}

/** x → scales ⊙ (x − origin) */
export function scalingAbout(origin: readonly number[], scales: readonly number[]): Matrix {
  const size = scales.length;
  const rows = zeros(size + 1);
  for (let axis = 0; axis < size; axis++) {
    rows[axis][axis] = scales[axis];
    rows[axis][size] = -scales[axis] * origin[axis];
  }
  rows[size][size] = 1;
  return rows;
}

function product(a: Matrix, b: Matrix): Matrix {
  const size = a.length;
  const rows = zeros(size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) for (let k = 0; k < size; k++) rows[i][j] += a[i][k] * b[k][j];
  }
  return rows;
}

/** The last map acts first. */
export function compose(...maps: Matrix[]): Matrix {
  return maps.reduce(product);
}

/** Gauss-Jordan elimination. The last row is never a pivot, so it stays exact. */
export function invert(map: Matrix): Matrix {
  const size = map.length;
  const rows = map.map((row) => row.slice());
  const inverse = zeros(size);
  let largest = 0;
  for (let i = 0; i < size; i++) {
    inverse[i][i] = 1;
    for (let j = 0; i < size - 1 && j < size - 1; j++)
      largest = Math.max(largest, Math.abs(map[i][j]));
  }
  for (let column = 0; column < size; column++) {
    let pivot = column;
    for (let row = column + 1; row < size - 1; row++) {
      if (Math.abs(rows[row][column]) > Math.abs(rows[pivot][column])) pivot = row;
    }
    const lead = rows[pivot][column];
    if (column < size - 1 && !(Math.abs(lead) > 1e-14 * largest)) {
      throw new ShapefitError('DEGENERATE', 'the transform flattens space, and has no inverse');
    }
    const [unit, its] = [rows[pivot], inverse[pivot]];
    rows[pivot] = rows[column];
    inverse[pivot] = inverse[column];
    rows[column] = unit;
    inverse[column] = its;
    for (let j = 0; j < size; j++) {
      unit[j] /= lead;
      its[j] /= lead;
    }
    for (let row = 0; row < size; row++) {
      const factor = rows[row][column];
      for (let j = 0; row !== column && j < size; j++) {
        rows[row][j] -= factor * unit[j];
        inverse[row][j] -= factor * its[j];
      }
    }
  }
  return inverse;
}

function mapPlane([[a, b, x], [c, d, y]]: Matrix, from: Float64Array, to: Float64Array): void {
  for (let at = 0; at < from.length; at += 2) {
    to[at] = x + a * from[at] + b * from[at + 1];
    to[at + 1] = y + c * from[at] + d * from[at + 1];
  }
}

function mapSpace(
  [[a, b, c, x], [d, e, f, y], [g, h, i, z]]: Matrix,
  from: Float64Array,
  to: Float64Array,
): void {
  for (let at = 0; at < from.length; at += 3) {
    to[at] = x + a * from[at] + b * from[at + 1] + c * from[at + 2];
    to[at + 1] = y + d * from[at] + e * from[at + 1] + f * from[at + 2];
    to[at + 2] = z + g * from[at] + h * from[at + 1] + i * from[at + 2];
  }
}

function mapAny(map: Matrix, from: Float64Array, to: Float64Array): void {
  const dimension = map.length - 1;
  for (let at = 0; at < from.length; at++) {
    const axis = at % dimension;
    to[at] = map[axis][dimension];
    for (let k = 0; k < dimension; k++) to[at] += map[axis][k] * from[at - axis + k];
  }
}

export function mapPoints(map: Matrix, { data, dimension }: PointSet): PointSet {
  const mapped = floats(data.length);
  (dimension === 2 ? mapPlane : dimension === 3 ? mapSpace : mapAny)(map, data, mapped);
  return new PointSet(dimension, mapped);
}

export function identity(dimension: number): Matrix {
  return scalingAbout(new Array(dimension).fill(0), new Array(dimension).fill(1));
}

/** The part without the shift. */
export function linearPart(map: Matrix): Matrix {
  return map.slice(0, -1).map((row) => row.slice(0, -1));
}

export function transpose(rows: Matrix): Matrix {
  return rows[0].map((_, column) => rows.map((row) => row[column]));
}

/** The affine map with this linear part. */
export function affineMap(linear: Matrix, shift?: readonly number[]): Matrix {
  return [...linear.map((row, axis) => [...row, shift?.[axis] ?? 0]), [...linear.map(() => 0), 1]];
}

export function determinant(square: Matrix): number {
  const pivot = square.reduce((a, b) => (Math.abs(b[0]) > Math.abs(a[0]) ? b : a));
  if (square.length === 1 || pivot[0] === 0) return pivot[0];
  const minor = square
    .filter((row) => row !== pivot)
    .map((row) => row.slice(1).map((value, k) => value - (row[0] / pivot[0]) * pivot[k + 1]));
  return (square.indexOf(pivot) % 2 ? -1 : 1) * pivot[0] * determinant(minor);
}
