// Brings a fit between two normalised outlines back to the shapes' own coordinates.
import { compose, invert, type Matrix, mapPoints } from '../geometry/matrix.js';
import { SAMPLE_SIZE } from '../geometry/outline.js';
import { PointSet } from '../geometry/point-set.js';
import type { PairDetails } from '../native/addon.js';
import { Transform } from '../transform/transform.js';
import type { Comparison } from './matcher.js';
import type { Prepared } from './prepared.js';

export function samplePoints({ samples, toUnit }: Prepared): PointSet {
  const data = new Float64Array((2 * samples.length) / SAMPLE_SIZE);
  for (let at = 0; at < data.length; at++) data[at] = samples[SAMPLE_SIZE * (at >> 1) + (at & 1)];
  return mapPoints(invert(toUnit), new PointSet(2, data));
}

/** From the addon's A in y = [x 1] A. */
export function affineOf([a, b, c, d, x, y]: Float32Array): Matrix {
  return [
    [a, c, x],
    [b, d, y],
    [0, 0, 1],
  ];
}

export function alignment(
  query: Prepared,
  template: Prepared,
  fit: PairDetails,
): Pick<Comparison, 'transform' | 'matches'> {
  const before = compose(affineOf(fit.affine), query.toUnit);
  const after = invert(template.toUnit);
  const controls = new Float64Array(fit.controls);
  const weights = new Float64Array(fit.warpWeights);
  const transform = new Transform(
    weights.length
      ? { kind: 'tps', warp: { before, controls, weights, after, inverted: false } }
      : { kind: 'affine', matrix: compose(after, before) },
  );
  const from = samplePoints(query);
  const to = samplePoints(template);
  const matches = [];
  for (let index = 0; index < fit.partners.length; index++) {
    const weight = fit.matchWeights[index];
    matches.push({ from: from.at(index), to: to.at(fit.partners[index]), weight });
  }
  return { transform, matches };
}
