import { ShapefitError } from '../support/errors.js';
import { PointSet } from './point-set.js';
import { floats } from './scratch.js';

/** An affine map as (d + 1) × (d + 1) rows, acting on column vectors. */
export type Matrix = number[][];

/** x → scales ⊙ (x − origin) */
export function scalingAbout(origin: readonly number[], scales: readonly number[]): Matrix {
  const rows = scales.map((scale, row) => [
    ...scales.map((_, column) => (column === row ? scale : 0)),
    -scale * origin[row],
  ]);
  return [...rows, [...scales.map(() => 0), 1]];
}

/** The last map acts first. */
export function compose(...maps: Matrix[]): Matrix {
  return maps.reduce((a, b) =>
    a.map((row) => row.map((_, j) => row.reduce((sum, value, k) => sum + value * b[k][j], 0))),
  );
}

/** Gauss-Jordan elimination. The last row is never a pivot, so it stays exact. */
export function invert(map: Matrix): Matrix {
  const size = map.length;
  const rows = map.map((row, i) => [...row, ...row.map((_, j) => Number(i === j))]);
  const largest = Math.max(...map.slice(0, -1).flatMap((row) => row.slice(0, -1).map(Math.abs)));
  for (let column = 0; column < size; column++) {
    let pivot = column;
    for (let row = column + 1; row < size - 1; row++) {
      if (Math.abs(rows[row][column]) > Math.abs(rows[pivot][column])) pivot = row;
    }
    const lead = rows[pivot][column];
    if (column < size - 1 && !(Math.abs(lead) > 1e-14 * largest)) {
      throw new ShapefitError('DEGENERATE', 'the transform flattens space, and has no inverse');
    }
    const unit = rows[pivot].map((value) => value / lead);
    rows[pivot] = rows[column];
    for (let row = 0; row < size; row++) {
      const factor = rows[row][column];
      rows[row] = row === column ? unit : rows[row].map((value, j) => value - factor * unit[j]);
    }
  }
  return rows.map((row) => row.slice(size));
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
