import { describe, expect, test } from 'vitest';
import { seeded } from '../../bench/lib/random.js';
import { Transform } from '../../dist/index.js';
import { multiply } from '../support/algebra.js';
import { distance, greatestGap } from '../support/figures.js';
import { thinPlate } from './reference.js';

describe.each([
  ['tps', 2, thinPlate],
  ['tps', 3, (r) => -r],
  ['gaussian', 2, (r) => Math.exp(-r * r)],
  ['gaussian', 5, (r) => Math.exp(-r * r)],
])('a %s warp in %d dimensions', (kind, dimension, basis) => {
  const random = seeded(dimension);
  const rows = (count, size) =>
    Array.from({ length: count }, () =>
      Array.from({ length: dimension }, () => size * random.normal()),
    );
  const identity = Array.from({ length: dimension + 1 }, (_, i) =>
    Array.from({ length: dimension + 1 }, (_, j) => Number(i === j)),
  );
  const [controls, weights] = [rows(9, 1), rows(10 + dimension, 0.02)];
  const points = [...rows(150, 1), controls[0]];
  const warp = { before: identity, after: identity, controls, weights, inverted: false };
  const transform = Transform.fromJSON({ format: 'shapefit-transform', version: 1, kind, warp });

  test('equals the plain sum', () => {
    const values = points.map((point) => [
      ...controls.map((c) => basis(distance(point, c))),
      ...point,
      1,
    ]);
    const expected = multiply(values, weights).map((shift, i) =>
      shift.map((value, axis) => value + points[i][axis]),
    );
    expect(greatestGap(transform.apply(points).toArray(), expected)).toBeLessThan(1e-12);
  });

  test('is undone by its inverse', () => {
    const back = transform.inverse().apply(transform.apply(points));
    expect(greatestGap(back.toArray(), points)).toBeLessThan(1e-7);
  });
});
