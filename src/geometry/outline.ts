// The paper's preprocessing: smooth, take tangents, resample, and normalise.

import type { Boundary, BoundaryRing } from './boundary.js';
import { compose, type Matrix } from './matrix.js';
import { Path } from './path.js';
import { floats } from './scratch.js';
import { smooth, tangents } from './smoothing.js';

export interface Outline {
  /** x, y and the unit tangent of each point. The mean distance between points is 1. */
  samples: Float32Array;
  /** From the shape's coordinates to those of the samples. */
  toUnit: Matrix;
}

export const SAMPLE_SIZE = 4;
/** Smoothing works on this many points for each sample. */
const DENSITY = 4;
/** In sample spacings. More of either blurs the detail that tells shapes apart. */
const SMOOTHING_WIDTH = 0.25;
const TANGENT_WIDTH = 0.7;

/** Shares out `count` by length. A ring too short for a whole sample gets none. */
export function allot(rings: readonly BoundaryRing[], count: number): number[] {
  let length = rings.reduce((sum, ring) => sum + ring.path.length, 0);
  let left = count;
  return rings.map(({ path }, index) => {
    // The nudge keeps rounding from deciding between rings of equal length.
    const fair = Math.max(1, Math.round((left * path.length) / length + 1e-6));
    const share = index === rings.length - 1 ? left : Math.min(left, fair);
    length -= path.length;
    left -= share;
    return share;
  });
}

function sampleRing({ path, start }: BoundaryRing, count: number, into: Float64Array): void {
  const { closed } = path;
  const dense = DENSITY * count + (closed ? 0 : 1);
  const smoothed = smooth(path.resample(dense, start), closed, SMOOTHING_WIDTH * DENSITY);
  const smoothedPath = new Path(smoothed, closed);
  const even = smoothedPath.length > 0 ? smoothedPath.resample(dense) : smoothed;
  // A stroke's samples stand half a spacing in from its ends, and so are the same either way.
  const first = closed ? 0 : DENSITY / 2;
  const directions = tangents(even, closed, TANGENT_WIDTH * DENSITY, {
    first,
    stride: DENSITY,
    count,
  });
  for (let index = 0; index < count; index++) {
    const from = 2 * (first + index * DENSITY);
    into[SAMPLE_SIZE * index] = even[from];
    into[SAMPLE_SIZE * index + 1] = even[from + 1];
    into[SAMPLE_SIZE * index + 2] = directions[2 * index];
    into[SAMPLE_SIZE * index + 3] = directions[2 * index + 1];
  }
}

function meanDistance(samples: Float64Array): number {
  let total = 0;
  for (let a = 0; a < samples.length; a += SAMPLE_SIZE) {
    for (let b = 0; b < a; b += SAMPLE_SIZE) {
      const dx = samples[a] - samples[b];
      const dy = samples[a + 1] - samples[b + 1];
      total += Math.sqrt(dx * dx + dy * dy);
    }
  }
  const count = samples.length / SAMPLE_SIZE;
  return (2 * total) / (count * (count - 1));
}

/** Centres, scales, and turns the first point onto the x axis: any pose then rounds alike. */
export function normalise(raw: Float64Array): Outline {
  const count = raw.length / SAMPLE_SIZE;
  let cx = 0;
  let cy = 0;
  for (let at = 0; at < raw.length; at += SAMPLE_SIZE) {
    cx += raw[at] / count;
    cy += raw[at + 1] / count;
  }
  const angle = Math.atan2(raw[1] - cy, raw[0] - cx);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const scale = 1 / meanDistance(raw);
  const [a, b] = [scale * cos, scale * sin];
  const samples = new Float32Array(raw.length);
  for (let at = 0; at < raw.length; at += SAMPLE_SIZE) {
    samples[at] = a * (raw[at] - cx) + b * (raw[at + 1] - cy);
    samples[at + 1] = a * (raw[at + 1] - cy) - b * (raw[at] - cx);
    samples[at + 2] = cos * raw[at + 2] + sin * raw[at + 3];
    samples[at + 3] = cos * raw[at + 3] - sin * raw[at + 2];
  }
  const toUnit = [
    [a, b, -a * cx - b * cy],
    [-b, a, b * cx - a * cy],
    [0, 0, 1],
  ];
  return { samples, toUnit };
}

export function sampleOutline({ rings, toLocal }: Boundary, count: number): Outline {
  const raw = floats(SAMPLE_SIZE * count);
  let done = 0;
  allot(rings, count).forEach((share, index) => {
    if (share) sampleRing(rings[index], share, raw.subarray(SAMPLE_SIZE * done));
    done += share;
  });
  const { samples, toUnit } = normalise(raw);
  return { samples, toUnit: compose(toUnit, toLocal) };
}
