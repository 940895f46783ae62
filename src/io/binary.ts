// Points in binary records.
import { allModerate, PointSet } from '../geometry/point-set.js';
import { ShapefitError } from '../support/errors.js';
import { checkLimit } from '../support/limits.js';
import { inRuns, ranges, type Steps } from '../support/task.js';
import type { Input } from './format.js';
import { PointList } from './point-list.js';

/** A kind and a size in bytes, as in F4, I2 or U1. */
export type Scalar = `${'F' | 'I' | 'U'}${number}`;

export const sizeOf = (type: Scalar): number => Number(type.slice(1));

export function readScalar(view: DataView, type: Scalar, at: number, little: boolean): number {
  switch (type) {
    case 'F4':
      return view.getFloat32(at, little);
    case 'F8':
      return view.getFloat64(at, little);
    case 'U1':
      return view.getUint8(at);
    case 'I1':
      return view.getInt8(at);
    case 'U2':
      return view.getUint16(at, little);
    case 'I2':
      return view.getInt16(at, little);
    case 'U4':
      return view.getUint32(at, little);
    case 'I4':
      return view.getInt32(at, little);
    case 'U8':
      return Number(view.getBigUint64(at, little));
    case 'I8':
      return Number(view.getBigInt64(at, little));
    default:
      throw new ShapefitError('MALFORMED_FILE', `there is no type of number ${type}`);
  }
}

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function requireBytes(
  { byteLength }: { byteLength: number },
  end: number,
  what: string,
): void {
  if (end <= byteLength) return;
  throw new ShapefitError(
    'MALFORMED_FILE',
    `expected ${what} up to byte ${end}, but the file ends at byte ${byteLength}`,
  );
}

/** Only padding may follow the last record. */
export function requireEnd(bytes: Uint8Array, end: number): void {
  if (bytes.subarray(end).every((byte) => byte <= 32)) return;
  throw new ShapefitError(
    'MALFORMED_FILE',
    `the file has more records than its header says, from byte ${end}`,
  );
}

/** Where one coordinate of every point lies. */
export interface Column {
  type: Scalar;
  start: number;
  stride: number;
}

export function* readColumns(
  { bytes, options }: Input,
  columns: Column[],
  count: number,
  little: boolean,
): Steps<PointSet> {
  const view = viewOf(bytes);
  const dimension = columns.length;
  checkLimit('points', count, options);
  const data = new Float64Array(dimension * count);
  const readRun = (
    { type, start, stride }: Column,
    axis: number,
    first: number,
    last: number,
  ): void => {
    const end = last * dimension;
    let from = start + first * stride;
    let to = first * dimension + axis;
    // The two usual types skip the dispatch.
    if (type === 'F4')
      for (; to < end; to += dimension, from += stride) data[to] = view.getFloat32(from, little);
    if (type === 'F8')
      for (; to < end; to += dimension, from += stride) data[to] = view.getFloat64(from, little);
    for (; to < end; to += dimension, from += stride)
      data[to] = readScalar(view, type, from, little);
  };
  let complete = true;
  for (const { start, end } of ranges(count, 8192)) {
    for (const [axis, column] of columns.entries()) readRun(column, axis, start, end);
    complete &&= allModerate(data.subarray(start * dimension, end * dimension));
    yield;
  }
  if (complete) return new PointSet(dimension, data);
  const points = new PointList(dimension, options, count);
  yield* inRuns(count, (row) => {
    for (let axis = 0; axis < dimension; axis++) points.next[axis] = data[row * dimension + axis];
    points.add();
  });
  return points.finish();
}

/** The places of x, y and perhaps z among a record's fields. */
export function axesAmong(names: string[]): number[] {
  const axes = ['x', 'y', 'z'].map((axis) =>
    names.findIndex((name) => name.toLowerCase() === axis),
  );
  if (axes[0] >= 0 && axes[1] >= 0) return axes.filter((place) => place >= 0);
  throw new ShapefitError(
    'MALFORMED_FILE',
    `expected fields named x and y, but got ${names.slice(0, 20).join(' ') || 'none'}`,
  );
}

/** It has no signature, but a count of triangles that must agree with its length. */
export function isBinaryStl(bytes: Uint8Array): boolean {
  return bytes.length >= 84 && bytes.length === 84 + 50 * viewOf(bytes).getUint32(80, true);
}
