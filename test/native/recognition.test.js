import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Shape } from '../../dist/index.js';
import { Crew, prepare, readSettings } from '../../dist/internals.js';
import {
  multiply,
  numericGradient,
  rowsOf,
  solve,
  subtract,
  sum,
  transpose,
} from '../support/algebra.js';
import { anySeed, blob, distance, greatestGap } from '../support/figures.js';
import * as reference from './reference.js';

function runKernels(outlines, options, condition = 0, lastStage = 2) {
  const settings = readSettings(options);
  const prepared = outlines.map((points) => prepare(Shape.from(points), settings.points).samples);
  return Crew.run({}, async (crew) => {
    const samples = new Float32Array(prepared.flatMap((values) => [...values]));
    const { shapes } = await crew.call('describeContexts', { samples, settings });
    const block = {
      queries: { shapes, start: 0, end: 1 },
      templates: { shapes, start: 1, end: 2 },
    };
    const { costs } = await crew.call('conditionCosts', { ...block, allowed: Uint8Array.of(15) });
    const conditions = Uint8Array.of(condition);
    const fit = await crew.call('fitPairs', {
      ...block,
      conditions,
      lastStage,
      detailed: true,
      settings,
    });
    const [query, template] = prepared.map((values) => rowsOf(values, 4));
    const matrix = (under) =>
      reference.costMatrix(
        reference.histograms(query, settings),
        reference.histograms(template, settings, under),
      );
    const [from, fixed] = [query, template].map((rows) => rows.map((row) => row.slice(0, 2)));
    return {
      settings,
      costs,
      fit,
      matrix,
      from,
      fixed,
      to: Array.from(fit.partners, (k) => fixed[k]),
    };
  });
}

const bent = (points) =>
  points.map(([x, y]) => [1.2 * x + 0.2 * y + 0.1 * Math.sin(3 * y), y + 0.1 * x * x]);

describe.each([
  { points: 130 },
  { points: 16, rings: 3, sectors: 4 },
  { points: 67, rings: 5, sectors: 10, innerRadius: 0.3, outerRadius: 1.5 },
  { points: 230 },
])('with %o', (options) => {
  test('each condition costs the mean of the cheaper half of its row minima', async () => {
    const { costs, matrix } = await runKernels([blob(1), blob(2)], options);
    for (const condition of [0, 1, 2, 3]) {
      const minima = matrix(condition).map((row) => Math.min(...row));
      const half = minima.sort((a, b) => a - b).slice(0, options.points >> 1);
      expect(Math.abs(costs[condition] - sum(half) / half.length)).toBeLessThan(5e-4);
    }
  });

  test('the assignment is one to one, costs what it says, and cannot be improved', async () => {
    const property = fc.property(anySeed, fc.nat(3), async (seed, condition) => {
      const { fit, matrix } = await runKernels([blob(seed), blob(seed + 1)], options, condition, 0);
      const [costs, partners] = [matrix(condition), [...fit.partners]];
      expect(partners.toSorted((a, b) => a - b)).toEqual([...costs.keys()]);
      const mean = sum(partners.map((partner, i) => costs[i][partner])) / partners.length;
      expect(Math.abs(fit.measures[0] - mean)).toBeLessThan(5e-4);
      // The slack covers the 16-bit rounding, and a point on the other side of a bin's edge.
      const slack = 0.7 / options.points;
      expect(reference.canImprove(costs, partners, slack)).toBe(false);
      const shifted = partners.map(
        (_, i) => partners[(i + (partners.length >> 2)) % partners.length],
      );
      if (options.points > 16) expect(reference.canImprove(costs, shifted, slack)).toBe(true);
    });
    await fc.assert(property, { numRuns: 3 });
  });
});

test('on few points, the assignment is the best of all permutations', async () => {
  const least = (costs, free) =>
    free.length
      ? Math.min(
          ...free.map((k, at) => costs[free.length - 1][k] + least(costs, free.toSpliced(at, 1))),
        )
      : 0;
  const property = fc.property(anySeed, async (seed) => {
    const { fit, matrix } = await runKernels([blob(seed), blob(seed + 1)], { points: 8 });
    expect(fit.measures[0]).toBeCloseTo(least(matrix(0), [0, 1, 2, 3, 4, 5, 6, 7]) / 8, 3);
  });
  await fc.assert(property, { numRuns: 10 });
});

test('the affine fit and its correntropy follow equations 4 and 7', async () => {
  const { fit, from, to, settings } = await runKernels([blob(5), bent(blob(5))], {});
  const moved = reference.affineFit(from, to, settings);
  expect(greatestGap(rowsOf(fit.controls, 2), moved)).toBeLessThan(2e-3);
  const weights = moved.map((point, i) => reference.gauss(point, to[i], settings.scoreWidth));
  expect(fit.measures[1]).toBeCloseTo(sum(weights) / weights.length, 3);
});

test('the thin plate stops where the finite-difference gradient of equation 5 vanishes', async () => {
  const [width, lambda] = [0.2, 0.01];
  const options = { points: 40, warpWidth: width, warpAnnealing: 1, warpIterations: 100, lambda };
  const { fit, fixed } = await runKernels([blob(5), bent(blob(5))], options);
  const controls = rowsOf(fit.controls, 2);
  const weights = rowsOf(fit.warpWeights, 2);
  const affine = controls.map((point) => [...point, 1]);
  const basis = controls.map((a, i) => [
    ...controls.map((b) => reference.thinPlate(distance(a, b))),
    ...affine[i],
  ]);
  const moved = multiply(basis, weights).map((shift, i) =>
    shift.map((value, axis) => value + controls[i][axis]),
  );
  const project = (field) =>
    subtract(
      field,
      multiply(
        affine,
        solve(multiply(transpose(affine), affine), multiply(transpose(affine), field)),
      ),
    );
  // In W, the gradient is K (P dD/dZ + 2 lambda W / width^2), since lambda absorbs width^2.
  const imbalance = (points, share) => {
    const slope = numericGradient(
      (z) => reference.divergence(rowsOf(z, 2), fixed, width),
      points.flat(),
      1e-5,
    );
    const bending = weights.flat().map((value) => (share * 2 * lambda * value) / width ** 2);
    return Math.hypot(
      ...project(rowsOf(slope, 2))
        .flat()
        .map((value, k) => value + bending[k]),
    );
  };
  expect(imbalance(moved, 1)).toBeLessThan(0.02 * imbalance(controls, 0));
  expect(Math.hypot(...multiply(transpose(affine), weights.slice(0, -3)).flat())).toBeLessThan(
    1e-3,
  );
});
