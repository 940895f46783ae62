// From a fit between two frames to a transform in the caller's units.
import {
  affineMap,
  compose,
  invert,
  linearPart,
  type Matrix,
  mapPoints,
} from '../geometry/matrix.js';
import { PointSet } from '../geometry/point-set.js';
import type { Fit, Start } from '../native/registration-jobs.js';
import { isWarp, type TransformKind } from '../transform/kinds.js';
import { Transform } from '../transform/transform.js';
import { centred, matrixOf, scaleOf, withScale } from './poses.js';
import { type Problem, toFrame } from './problem.js';

export interface Outcome {
  transform: Transform;
  /** Of the moved set, beside the fixed one. */
  scale: number;
  /** Left out by a method that has no one cost of its own. */
  cost?: number;
  settled: boolean;
}

export function outcomeOf(problem: Problem, kind: TransformKind, fit: Fit, cost?: number): Outcome {
  return {
    transform: transformOf(problem, kind, fit),
    scale: scaleOf(fit),
    cost,
    settled: fit.settled,
  };
}

function transformOf(problem: Problem, kind: TransformKind, fit: Start): Transform {
  const { dimension, trueScale } = problem;
  const linear: Matrix = matrixOf(kind === 'rigid' ? withScale(fit, trueScale) : fit);
  const [into, back] = [toFrame(problem.moving), invert(toFrame(problem.fixed))];
  if (!isWarp(kind)) {
    return new Transform({ kind, matrix: compose(back, linear, into) });
  }
  const { controls = new Float64Array(), weights = new Float64Array(), bendWidth = 1 } = fit;
  // A fit adds its bend after the affine map, and a warp before it.
  const outward = compose(linear, centred(dimension, bendWidth, false));
  const inward = affineMap(linearPart(invert(outward)));
  const warp = {
    before: compose(centred(dimension, 1 / bendWidth, false), into),
    controls,
    weights: mapPoints(inward, new PointSet(dimension, weights)).data,
    after: compose(back, outward),
    inverted: false,
  };
  return new Transform({ kind, warp });
}
