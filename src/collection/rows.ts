// What an index stores. A change here needs a new format version: see layout.ts.
import { PointSet } from '../geometry/point-set.js';
import { type Frame, Shape } from '../geometry/shape.js';
import type { Sketched } from '../recognition/ordered-matcher.js';
import { trimmed } from '../recognition/sketch.js';
import { encode, type StoredRecord, viewOf } from './record.js';

export interface Named {
  name: string;
  label?: string;
}

export interface ShapeHeader extends Named {
  closed: boolean;
  frame?: Frame;
  counts: number[];
}

export function shapeRecord(id: number, { name, label, closed, frame, rings }: Shape): Buffer {
  const header = { name, label, closed, frame, counts: rings.map((ring) => ring.count) };
  return encode(
    id,
    header,
    rings.map((ring) => ring.data),
  );
}

export function shapeIn({ header, payload }: StoredRecord<ShapeHeader>): Shape {
  const values = viewOf(Float64Array, payload);
  let end = 0;
  const rings = header.counts.map((count) => {
    end += 2 * count;
    return new PointSet(2, values.subarray(end - 2 * count, end));
  });
  return Shape.fromRings(rings, header);
}

export interface SketchHeader extends Named {
  frame?: Frame;
}

export const sketchRecord = (
  id: number,
  { name, label, frame }: Shape,
  values: Int16Array,
): Buffer => encode(id, { name, label, frame }, [trimmed(values)]);

export const sketchIn = ({ header, payload }: StoredRecord<SketchHeader>): Sketched => ({
  values: viewOf(Int16Array, payload),
  frame: header.frame,
});

/** A page lists the shapes of a run of ids, and its payload is their signatures. */
export interface PageHeader {
  ids: number[];
  labels: (string | null)[];
}

export const pageOf = (id: number): number => Math.floor(id / 512);
