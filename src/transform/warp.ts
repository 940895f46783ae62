import { type Matrix, mapPoints } from '../geometry/matrix.js';
import { PointSet } from '../geometry/point-set.js';
import { callNative } from '../native/crew.js';
import { WARPS, type WarpKind } from './kinds.js';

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

export function applyWarp(kind: WarpKind, warp: Warp, points: PointSet): PointSet {
  const { dimension } = points;
  const bent = callNative('applyWarp', {
    basis: WARPS[kind].basis(dimension),
    dimension,
    controls: warp.controls,
    weights: warp.weights,
    points: mapPoints(warp.before, points).data,
    inverse: warp.inverted,
  });
  return mapPoints(warp.after, new PointSet(dimension, bent.points));
}
