import { type Matrix, mapPoints } from '../geometry/matrix.js';
import { PointSet } from '../geometry/point-set.js';
import { callNative } from '../native/crew.js';

export type WarpKind = 'tps' | 'gaussian';

/** x → after · bend(before · x), where bend(u) = u + [φ(|u − controls|), u, 1] · weights. */
export interface Warp {
  before: Matrix;
  controls: Float64Array;
  /** A row for each control, one for each axis, and a constant one. */
  weights: Float64Array;
  after: Matrix;
  /** Whether the inverse of bend stands in its place. */
  inverted: boolean;
}

/** The addon's number for φ: r² ln r, −r or exp(−r²). */
export function basisOf(kind: WarpKind, dimension: number): number {
  return kind === 'gaussian' ? 2 : dimension - 2;
}

export function applyWarp(kind: WarpKind, warp: Warp, points: PointSet): PointSet {
  const { dimension } = points;
  const bent = callNative('applyWarp', {
    basis: basisOf(kind, dimension),
    dimension,
    controls: warp.controls,
    weights: warp.weights,
    points: mapPoints(warp.before, points).data,
    inverse: warp.inverted,
  });
  return mapPoints(warp.after, new PointSet(dimension, bent.points));
}
