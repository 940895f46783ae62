// The stored form of a transform. Files of every released version must keep opening.
import type { Matrix } from '../geometry/matrix.js';
import { PointSet, type Points } from '../geometry/point-set.js';
import { about, expected, ShapefitError } from '../support/errors.js';
import { isRecord } from '../support/options.js';
import { isWarp, type LinearKind, TRANSFORM_KINDS, WARPS, type WarpKind } from './kinds.js';
import type { Warp } from './warp.js';

export type Definition = { kind: LinearKind; matrix: Matrix } | { kind: WarpKind; warp: Warp };

export const FORMAT = 'shapefit-transform';
export const VERSION = 1;

export function save(definition: Definition): unknown {
  const head = { format: FORMAT, version: VERSION, kind: definition.kind };
  if ('matrix' in definition) return { ...head, matrix: structuredClone(definition.matrix) };
  const { before, controls, weights, after, inverted } = definition.warp;
  const rows = (data: Float64Array): number[][] => new PointSet(before.length - 1, data).toArray();
  const warp = { before, controls: rows(controls), weights: rows(weights), after, inverted };
  return { ...head, warp: structuredClone(warp) };
}

export function checkMatrix(value: unknown, size?: number): Matrix {
  const rows = Array.isArray(value) ? Array.from(value) : [];
  const side = size ?? rows.length;
  const isRow = (row: unknown): boolean =>
    Array.isArray(row) && row.length === side && Array.from(row).every(Number.isFinite);
  if (side < 3 || rows.length !== side || !rows.every(isRow)) {
    throw expected('INVALID_ARGUMENT', 'a (d + 1) × (d + 1) matrix of finite numbers', value);
  }
  const last = rows.map((_, column) => Number(column === side - 1));
  if (last.some((wanted, column) => Math.abs(rows[side - 1][column] - wanted) > 1e-9)) {
    throw expected('INVALID_ARGUMENT', `a last row of ${last.join(' ')}`, rows[side - 1].join(' '));
  }
  return [...rows.slice(0, -1).map((row) => [...row]), last];
}

function loadWarp(kind: WarpKind, json: unknown): Warp {
  if (!isRecord(json)) throw expected('INVALID_ARGUMENT', 'a warp', json);
  const before = checkMatrix(json.before);
  const dimension = before.length - 1;
  // A structured clone has interleaved arrays where the saved form has rows.
  const [controls, weights] = [json.controls, json.weights].map((data) =>
    PointSet.from((ArrayBuffer.isView(data) ? { dimension, data } : data) as Points),
  );
  const consistent =
    controls.count > 0 &&
    controls.dimension === dimension &&
    weights.dimension === dimension &&
    weights.count === controls.count + dimension + 1 &&
    typeof json.inverted === 'boolean' &&
    dimension <= WARPS[kind].mostAxes;
  if (!consistent) throw new ShapefitError('INVALID_ARGUMENT', "the warp's parts do not agree");
  const after = checkMatrix(json.after, before.length);
  const inverted = json.inverted === true;
  return { before, controls: controls.data, weights: weights.data, after, inverted };
}

export function load(json: unknown): Definition {
  return about('transform', () => {
    if (!isRecord(json) || json.format !== FORMAT) {
      throw expected('UNSUPPORTED_FORMAT', `an object whose format is "${FORMAT}"`, json);
    }
    if (json.version !== VERSION) {
      const what = `version ${VERSION} (a higher one needs a later shapefit)`;
      throw expected('UNSUPPORTED_FORMAT', what, json.version);
    }
    const kind = TRANSFORM_KINDS.find((known) => known === json.kind);
    if (!kind)
      throw expected('INVALID_ARGUMENT', `one of ${TRANSFORM_KINDS.join(', ')}`, json.kind);
    if (isWarp(kind)) return { kind, warp: loadWarp(kind, json.warp) };
    return { kind, matrix: checkMatrix(json.matrix) };
  });
}
