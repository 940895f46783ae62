// The registration kernels, against plain references and finite differences.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../../bench/lib/random.js';
import { bend, mapped, surface, turn } from '../../bench/lib/surface.js';
import { deviation, PointSet, register } from '../../dist/index.js';
import { Crew, callNative, modelOf } from '../../dist/internals.js';
import { numericGradient, rowsOf, sum } from '../support/algebra.js';
import { anySeed, blob, distance } from '../support/figures.js';

function scatter(count, dimension, seed) {
  const random = seeded(seed);
  return Array.from({ length: count }, () => Array.from({ length: dimension }, random.normal));
}

/** Runs `work` with two indexed sets, and their points in their frames. */
function withSets(sets, work) {
  return Crew.run({}, async (crew) => {
    const dimension = sets[0][0].length;
    const indexed = await Promise.all(
      sets.map((set) =>
        crew.call('indexPoints', { dimension, points: new Float64Array(set.flat()) }),
      ),
    );
    const framed = indexed.map(({ centre, radius }, side) =>
      sets[side].map((point) => point.map((value, axis) => (value - centre[axis]) / radius)),
    );
    const affine = new Float64Array(dimension * (dimension + 1)).map(
      (_, at) => at % (dimension + 1) === 0 && at < dimension ** 2,
    );
    const none = new Float64Array();
    const base = {
      moving: indexed[0].handle,
      fixed: indexed[1].handle,
      landmarks: { from: none, to: none },
      iterations: 0,
      starts: [{ affine, width: 0.4 }],
    };
    return work(crew, base, framed);
  });
}

const gauss = (a, b, width) => Math.exp(-(distance(a, b) ** 2) / (2 * width * width));

test('nearest points and their summary agree with a search of all pairs', () => {
  const size = fc.integer({ min: 1, max: 700 });
  const property = fc.property(
    anySeed,
    size,
    size,
    fc.constantFrom(2, 3, 5),
    async (seed, m, n, dimension) => {
      const [a, b] = [scatter(m, dimension, seed), scatter(n, dimension, seed + 1)];
      const gaps = (from, to) =>
        from.map((point) => Math.min(...to.map((other) => distance(point, other))));
      const percentile = (values) => {
        const [sorted, rank] = [values.toSorted((x, y) => x - y), 0.95 * (values.length - 1)];
        return sorted[Math.floor(rank)] * (1 - (rank % 1)) + sorted[Math.ceil(rank)] * (rank % 1);
      };
      const [found, forth, back] = [await deviation(a, b), gaps(a, b), gaps(b, a)];
      expect(
        Math.max(
          ...forth.map(
            (gap, at) =>
              Math.abs(found.distances[at] - gap) +
              Math.abs(distance(a[at], b[found.nearest[at]]) - gap),
          ),
        ),
      ).toBeLessThan(1e-5);
      expect(found.mean).toBeCloseTo((sum(forth) / m + sum(back) / n) / 2, 5);
      expect(found.hausdorff).toBeCloseTo(Math.max(...forth, ...back), 5);
      expect(found.hausdorff95).toBeCloseTo(Math.max(percentile(forth), percentile(back)), 5);
    },
  );
  return fc.assert(property, { numRuns: 12 });
});

test('the order of a grid goes from each cell to a neighbour', () =>
  Crew.run({}, async (crew) => {
    for (const dimension of [2, 3]) {
      const grid = Array.from({ length: 8 ** dimension }, (_, at) =>
        [at & 7, (at >> 3) & 7, at >> 6].slice(0, dimension),
      );
      const { handle } = await crew.call('indexPoints', {
        dimension,
        points: new Float64Array(grid.flat()),
      });
      const { sources } = callNative('pickPoints', { sample: handle, count: grid.length });
      expect(
        new Set(
          Array.from(sources.slice(1), (index, at) => distance(grid[index], grid[sources[at]])),
        ),
      ).toEqual(new Set([1]));
    }
  }));

test.each([2, 3, 4])('the mixture costs in %d-D are their plain double sums', (dimension) =>
  withSets([scatter(70, dimension, 1), scatter(290, dimension, 2)], async (crew, base, framed) => {
    const [moving, fixed] = framed.map((points) => {
      const weights = points.map(
        (a) => 1 / sum(points.map((b) => (distance(a, b) < 0.6 ? gauss(a, b, 0.2) : 0))),
      );
      return points.map((point, at) => ({ point, weight: weights[at] / sum(weights) }));
    });
    const overlap = (as, bs) =>
      sum(as.flatMap((a) => bs.map((b) => a.weight * b.weight * gauss(a.point, b.point, 0.4))));
    const [zz, zs, ss] = [overlap(moving, moving), overlap(moving, fixed), overlap(fixed, fixed)];
    for (const [correlation, wanted] of [
      [false, (zz - 2 * zs + ss) / ss],
      [true, 1 - (zs * zs) / (zz * ss)],
    ]) {
      const input = {
        ...base,
        model: modelOf('affine', dimension),
        correlation,
        lambda: 0,
        at: new Float64Array(),
      };
      expect((await crew.call('mixtureSlope', input)).cost).toBeCloseTo(wanted, 3);
    }
  }),
);

const FAMILIES = ['rigid', 'similarity', 'affine', 'tps', 'gaussian'].flatMap((kind) =>
  [2, 3].flatMap((dimension) => [false, true].map((correlation) => [kind, dimension, correlation])),
);

test.each(FAMILIES)(
  'the gradient for %s in %d-D (correlation: %s) agrees with finite differences',
  (kind, dimension, correlation) =>
    withSets([scatter(40, dimension, 3), scatter(55, dimension, 4)], async (crew, base) => {
      const landmarks = {
        from: new Float64Array(dimension).fill(0.2),
        to: new Float64Array(dimension).fill(0.23),
      };
      const input = {
        ...base,
        landmarks,
        model: modelOf(kind, dimension, 7),
        correlation,
        lambda: 0.01,
      };
      const slope = (at) => crew.call('mixtureSlope', { ...input, at: new Float64Array(at) });
      const at = Array.from((await slope([])).gradient, (_, k) => 0.1 * Math.sin(3 * k + 1));
      const { gradient } = await slope(at);
      const costs = new Map();
      numericGradient((probe) => costs.set(`${probe}`, slope(probe)).size, at, 0.01);
      for (const [probe, pending] of costs) costs.set(probe, (await pending).cost);
      const numeric = numericGradient((probe) => costs.get(`${probe}`), at, 0.01);
      expect(distance([...gradient], numeric)).toBeLessThan(0.01 * Math.hypot(...numeric));
    }),
);

test('EM pairs as a plain Sinkhorn iteration does', () =>
  withSets([blob(1, 30), blob(2, 45)], async (crew, base, [moving, fixed]) => {
    const schedule = { annealing: 1, firstWidth: 1, leastWidth: 0.01, unmatched: 0.5, caution: 0 };
    const starts = [{ ...base.starts[0], width: 0.1 }];
    const { fits } = await crew.call('fitEm', {
      ...base,
      ...schedule,
      starts,
      model: modelOf('rigid', 2),
    });
    const odds = (2.8 ** 2 / (2 * Math.PI * 0.01)) * (15 / (15 * 30));
    const kernel = moving.map((a) => fixed.map((b) => odds * gauss(a, b, 0.1)));
    let u = moving.map(() => 1 / Math.sqrt(1 + odds));
    for (let step = 0; step < 2; step++) {
      const v = fixed.map((_, j) => 1 / (1 + sum(u.map((value, i) => value * kernel[i][j]))));
      u = kernel.map((row) => 1 / (1 + sum(row.map((value, j) => value * v[j]))));
    }
    expect(fits[0].matched).toBeCloseTo(30 - sum(u), 1);
  }));

test('flat kernels slide one sampling of a curve onto another, whatever their points', () =>
  withSets([blob(4, 301), blob(4, 777)], async (crew, base) => {
    const schedule = {
      iterations: 20,
      annealing: 0.5,
      lastWidth: 0.01,
      leastWidth: 0.001,
      scoreWidth: 0.01,
      tolerance: 0.01,
    };
    const starts = [{ affine: Float64Array.of(0.995, 0.1, -0.1, 0.995, 0.05, 0), width: 0.1 }];
    for (const kind of ['similarity', 'affine']) {
      const { fits } = await crew.call('fitSurfaces', {
        ...base,
        ...schedule,
        hoverReach: 0,
        starts,
        model: modelOf(kind, 2),
      });
      expect(distance(rowsOf(fits[0].affine, 2).flat(), [1, 0, 0, 1, 0, 0])).toBeLessThan(1e-3);
    }
  }));

test.each([
  ['rigid', 'auto'],
  ['rigid', 'l2'],
  ['affine', 'em'],
])('%s by %s gives the same bits on any number of threads', async (transform, method) => {
  const [moving, fixed] = [
    surface(1200, 1),
    mapped(surface(1500, 2), (point) => (method === 'auto' ? turn(point) : bend(point))),
  ];
  const initial = method === 'auto' ? undefined : 'centroids';
  const [one, two] = await Promise.all(
    [1, 2].map((threads) =>
      register(moving, PointSet.from(fixed), { transform, method, initial, threads }),
    ),
  );
  expect(one).toEqual(two);
  expect(one.overlap).toBeGreaterThan(0.4);
});
