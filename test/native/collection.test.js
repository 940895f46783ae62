import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../../bench/lib/random.js';
import { Shape } from '../../dist/index.js';
import { Crew, callNative, least, sketchOf } from '../../dist/internals.js';
import { sum } from '../support/algebra.js';
import { anySeed, blob, posed } from '../support/figures.js';

const call = (name, input) => Crew.run({}, (crew) => crew.call(name, input));
const gap = (a, b) => sum(Array.from(a, (value, at) => Math.abs(value - b[at])));
const range = (count) => [...Array(count).keys()];

test('the shortlist is the nearest whole signatures among the nearest heads', async () => {
  const random = seeded(1);
  const signature = () => new Uint8Array(256).map(() => 256 * random());
  const rows = range(900).map((id) => ({ id, label: id % 4, bytes: signature() }));
  const pages = range(300).map((page) => {
    const some = rows.slice(3 * page, 3 * page + 3);
    return callNative('holdSignatures', {
      signatures: Buffer.concat(some.map(({ bytes }) => bytes)),
      ids: Int32Array.from(some, ({ id }) => id),
      labels: Int32Array.from(some, ({ label }) => label),
    });
  });
  const query = signature();
  const nearest = (some, length, count) =>
    some
      .map((row) => ({ ...row, gap: gap(query.subarray(0, length), row.bytes) }))
      .sort((a, b) => a.gap - b.gap || a.id - b.id)
      .slice(0, count);
  for (const length of [1, 7, 1000]) {
    const expected = nearest(
      nearest(
        rows.filter(({ label }) => label % 2),
        64,
        8 * length,
      ),
      256,
      length,
    );
    const { ids, gaps } = await call('shortlistSignatures', {
      pages,
      signature: query,
      length,
      leastLabel: 1,
      exceptLabel: 2,
    });
    expect([[...ids], [...gaps]]).toEqual([
      expected.map((row) => row.id),
      expected.map((row) => row.gap),
    ]);
  }
});

test('a signature hardly changes with the pose, but does with the shape', () => {
  const sign = async (points) =>
    (await call('signSketches', { sketches: sketchOf(Shape.from(points)).values })).signatures;
  return fc.assert(
    fc.property(anySeed, async (seed) => {
      const own = await sign(blob(seed));
      expect(
        gap(own, await sign(posed(blob(seed), { angle: seed, scale: 7, mirror: true }))),
      ).toBeLessThan(25);
      expect(gap(own, await sign(blob(seed + 1)))).toBeGreaterThan(50);
    }),
  );
});

test('the overlaps of walks are those of the powers of the matrix', async () => {
  const [size, random] = [40, seeded(2)];
  const dense = range(size)
    .map(() => range(size).map(() => random() ** 8))
    .map((row) => row.map((weight) => weight / sum(row)));
  const graph = {
    offsets: Int32Array.from(range(size + 1), (row) => row * size),
    nodes: Int32Array.from(range(size * size), (at) => at % size),
    weights: new Float32Array(dense.flat()),
  };
  const ends = dense.map((row) =>
    range(size).map((to) => sum(row.map((chance, via) => chance * dense[via][to]))),
  );
  const { handle } = await call('diffuse', { ...graph, steps: 2 });
  const { overlaps } = await call('overlapWalks', { ...graph, diffusion: handle });
  for (const [at, overlap] of overlaps.entries()) {
    const [a, b] = [ends[Math.floor(at / size)], ends[at % size]];
    expect(overlap).toBeCloseTo(sum(a.map((chance, end) => Math.sqrt(chance * b[end]))), 5);
  }
});

test('each point ends in the cluster whose mean is nearest', () =>
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.integer({ min: 0, max: 1000 }), { minLength: 3, maxLength: 40 }),
      async (values) => {
        const { clusters } = await call('clusterPoints', {
          points: new Float32Array(values),
          count: values.length,
          clusters: 3,
        });
        const means = range(3)
          .map((cluster) => values.filter((_, at) => clusters[at] === cluster))
          .map((members) => sum(members) / members.length);
        for (const [at, value] of values.entries()) {
          expect(Math.abs(value - means[clusters[at]])).toBeCloseTo(
            Math.min(...means.map((mean) => Math.abs(value - mean))),
            3,
          );
        }
      },
    ),
  ));

test('least is the start of a stable sort', () =>
  fc.assert(
    fc.property(
      fc.array(fc.nat(20), { size: 'medium' }),
      fc.integer({ min: 1, max: 9 }),
      (values, count) => {
        expect(least(values, count)).toEqual(
          [...values.keys()].sort((a, b) => values[a] - values[b]).slice(0, count),
        );
      },
    ),
  ));
