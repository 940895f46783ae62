import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../../bench/lib/random.js';
import { Shape } from '../../dist/index.js';
import { compose, invert, prepare, smooth } from '../../dist/internals.js';
import { rowsOf, sum } from '../support/algebra.js';
import { anySeed, circle, distance, greatestGap } from '../support/figures.js';

test('a circle gives even samples, true tangents and a mean distance of 1', () => {
  const samples = rowsOf(
    prepare(Shape.from(circle(40, [7, 9], 2000).toReversed()), 130).samples,
    4,
  );
  const radius = 129 / (2 / Math.tan(Math.PI / 260));
  const expected = circle(1, [0, 0], 130).map(([x, y]) => [radius * x, radius * y, -y, x]);
  expect(greatestGap(samples, expected)).toBeLessThan(1e-4);
});

test('smoothing takes noise off a line and leaves the points where they were along it', () => {
  const random = seeded(1);
  const noisy = Array.from({ length: 200 }, (_, x) => [x, 0.2 * random.normal()]);
  const smoothed = rowsOf(smooth(new Float64Array(noisy.flat()), false, 3), 2);
  const scatter = (points) => sum(points.map(([, y]) => y * y));
  expect(scatter(smoothed)).toBeLessThan(scatter(noisy) / 5);
  expect(Math.max(...smoothed.map(([x], index) => Math.abs(x - index)))).toBeLessThan(0.05);
});

test('a matrix times its inverse is the identity', () => {
  const property = fc.property(anySeed, (seed) => {
    const random = seeded(seed);
    const matrix = [...rowsOf(Array.from({ length: 12 }, random.normal), 4), [0, 0, 0, 1]];
    const identity = matrix.map((row, i) => row.map((_, j) => Number(i === j)));
    expect(distance(compose(matrix, invert(matrix)).flat(), identity.flat())).toBeLessThan(1e-9);
  });
  return fc.assert(property);
});
