import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../../bench/lib/random.js';
import { deviation, Shape } from '../../dist/index.js';
import { anySeed, distance, polygon } from '../support/figures.js';

test('it agrees with a plain search, also in clusters that lie far apart', () =>
  fc.assert(
    fc.property(
      anySeed,
      fc.constantFrom(0, 1e3, 1e7),
      fc.constantFrom(2, 3, 5),
      async (seed, gap, axes) => {
        const random = seeded(seed);
        const set = (count) =>
          Array.from({ length: count }, (_, at) =>
            Array.from({ length: axes }, () => (at % 2) * gap + random.between(0, 1)),
          );
        const [points, reference] = [set(1 + (seed % 90)), set(300)];
        const { distances } = await deviation(points, reference);
        for (const [at, point] of points.entries())
          expect(distances[at]).toBeCloseTo(
            Math.min(...reference.map((other) => distance(point, other))),
            6,
          );
      },
    ),
  ));

test('a shape is measured along its edges, and counted in its vertices', async () => {
  const box = Shape.fromOutline(polygon('0,0 1000,0 1000,700 0,700'));
  const same = Shape.fromOutline(polygon('333,0 1000,0 1000,0 1000,700 0,700 0,0 333,0'));
  const alike = await deviation(same, box);
  expect(alike.hausdorff).toBeLessThan(1e-9);
  expect([...alike.nearest]).toEqual([0, 1, 1, 2, 3, 0, 0]);
  const { distances } = await deviation(polygon('123.4,-2 1003,704'), box);
  expect([...distances]).toEqual([expect.closeTo(2, 9), expect.closeTo(5, 9)]);
  const stroke = Shape.fromOutline(polygon('0,0 10,0 10,10'), { closed: false });
  expect((await deviation(polygon('4,4'), stroke)).distances[0]).toBeCloseTo(4, 9);
});
