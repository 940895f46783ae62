import { expected, ShapefitError } from '../support/errors.js';
import { isRecord } from '../support/options.js';

export type TypedArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array;

export type Points =
  | readonly (readonly number[])[]
  | readonly { x: number; y: number; z?: number }[]
  | { dimension: number; data: TypedArray };

export const MAX_DIMENSION = 16;
/** Squares of coordinates must not overflow. */
export const MAX_COORDINATE = 1e150;

export function isNumberList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export class PointSet {
  readonly dimension: number;
  readonly count: number;
  /** Interleaved: x, y, x, y, ... */
  readonly data: Float64Array;
  /** Records in its file that had no finite position. */
  readonly dropped: number;

  /** Takes `data` as it is. `PointSet.from` checks and copies. */
  constructor(dimension: number, data: Float64Array, dropped = 0) {
    this.dimension = dimension;
    this.count = data.length / dimension;
    this.data = data;
    this.dropped = dropped;
  }

  static from(points: Points): PointSet {
    if (Array.isArray(points)) return fromRows(points);
    if (isRecord(points) && isNumberList(points.data)) {
      return fromInterleaved(points.dimension, points.data);
    }
    throw expected(
      'INVALID_POINTS',
      'points as [[x, y], ...], [{ x, y }, ...] or { dimension, data }',
      points,
    );
  }

  /** As `from`, but it shares an array of doubles that needs no converting. */
  static view(points: Points): PointSet {
    if (!isRecord(points) || !(points.data instanceof Float64Array)) return PointSet.from(points);
    const set = new PointSet(checkDimension(points.dimension), points.data);
    return Number.isInteger(set.count) && allModerate(set.data) ? set : PointSet.from(points);
  }

  at(index: number): number[] {
    const point: number[] = [];
    for (let axis = 0; axis < this.dimension; axis++) {
      point.push(this.data[index * this.dimension + axis]);
    }
    return point;
  }

  pick(indices: Int32Array): PointSet {
    const { data, dimension } = this;
    const picked = new Float64Array(indices.length * dimension);
    for (let row = 0; row < indices.length; row++) {
      for (let axis = 0; axis < dimension; axis++)
        picked[row * dimension + axis] = data[indices[row] * dimension + axis];
    }
    return new PointSet(dimension, picked);
  }

  /** At most `count` of the points. Steps of the golden ratio do not fall in with a scan's rows. */
  sample(count: number): PointSet {
    if (this.count <= count) return this;
    const indices = new Int32Array(count);
    for (let at = 0; at < count; at++) {
      const turns = at * 0.6180339887;
      indices[at] = (turns - Math.floor(turns)) * this.count;
    }
    return this.pick(indices);
  }

  toArray(): number[][] {
    return Array.from({ length: this.count }, (_, index) => this.at(index));
  }

  toJSON(): number[][] {
    return this.toArray();
  }
}

function checkDimension(dimension: unknown): number {
  if (Number.isInteger(dimension) && Number(dimension) >= 2 && Number(dimension) <= MAX_DIMENSION) {
    return Number(dimension);
  }
  throw expected('INVALID_POINTS', `2 to ${MAX_DIMENSION} coordinates in a point`, dimension);
}

export function allModerate(values: Float64Array): boolean {
  const size = (at: number): number => Math.abs(values[at]);
  let at = 0;
  // Four at a time while their sum is moderate, which is nearly always.
  while (
    at + 4 <= values.length &&
    size(at) + size(at + 1) + (size(at + 2) + size(at + 3)) < MAX_COORDINATE
  )
    at += 4;
  for (; at < values.length; at++) if (!(size(at) < MAX_COORDINATE)) return false;
  return true;
}

function checkCoordinate(value: unknown, point: number): number {
  if (typeof value === 'number' && Math.abs(value) < MAX_COORDINATE) return value;
  const bound = Number.isFinite(value) ? ` below ${MAX_COORDINATE}` : '';
  throw expected('INVALID_POINTS', `finite coordinates${bound} in point ${point}`, value);
}

function coordinatesOf(row: unknown, index: number): ArrayLike<unknown> {
  if (isNumberList(row)) return row;
  if (isRecord(row)) return row.z === undefined ? [row.x, row.y] : [row.x, row.y, row.z];
  throw expected('INVALID_POINTS', `point ${index} as [x, y] or { x, y }`, row);
}

function fromRows(rows: readonly unknown[]): PointSet {
  const dimension = rows.length ? checkDimension(coordinatesOf(rows[0], 0).length) : 2;
  const data = new Float64Array(rows.length * dimension);
  for (let index = 0; index < rows.length; index++) {
    const row = coordinatesOf(rows[index], index);
    if (row.length !== dimension) {
      const what = `${dimension} coordinates in point ${index}, as in the first`;
      throw expected('INVALID_POINTS', what, row.length);
    }
    for (let axis = 0; axis < dimension; axis++) {
      data[index * dimension + axis] = checkCoordinate(row[axis], index);
    }
  }
  return new PointSet(dimension, data);
}

function fromInterleaved(claimed: unknown, values: ArrayLike<unknown>): PointSet {
  const dimension = checkDimension(claimed);
  if (values.length % dimension) {
    throw new ShapefitError(
      'INVALID_POINTS',
      `expected a multiple of ${dimension} numbers in data, but got ${values.length}`,
    );
  }
  if (values instanceof Float64Array && allModerate(values))
    return new PointSet(dimension, new Float64Array(values));
  const data = new Float64Array(values.length);
  for (let at = 0; at < data.length; at++) {
    data[at] = checkCoordinate(values[at], Math.floor(at / dimension));
  }
  return new PointSet(dimension, data);
}

export function joined(sets: readonly PointSet[]): PointSet {
  const data = new Float64Array(sets.reduce((sum, set) => sum + set.data.length, 0));
  let at = 0;
  for (const set of sets) {
    data.set(set.data, at);
    at += set.data.length;
  }
  return new PointSet(
    sets[0].dimension,
    data,
    sets.reduce((sum, set) => sum + set.dropped, 0),
  );
}

export interface Box {
  low: number[];
  high: number[];
}

export function boundingBox(sets: readonly PointSet[]): Box {
  const low = new Array<number>(sets[0].dimension).fill(Infinity);
  const high = low.map(() => -Infinity);
  for (const { data, dimension } of sets) {
    for (let axis = 0; axis < dimension; axis++) {
      let [least, greatest] = [low[axis], high[axis]];
      for (let at = axis; at < data.length; at += dimension) {
        if (data[at] < least) least = data[at];
        if (data[at] > greatest) greatest = data[at];
      }
      low[axis] = least;
      high[axis] = greatest;
    }
  }
  return { low, high };
}

export function diagonal({ low, high }: Box): number {
  return Math.hypot(...high.map((value, axis) => value - low[axis]));
}
