import { expect, test } from 'vitest';
import { compare, distanceMatrix, nearestShapes, Shape, Transform } from '../../dist/index.js';
import { sum } from '../support/algebra.js';
import {
  blob,
  distance,
  greatestGap,
  LETTER_F,
  posed,
  specimens,
  TRIANGLE,
} from '../support/figures.js';
import { expectRefusal } from '../support/scratch.js';

const method = 'combined';

test("the transform maps the query onto the template, in the template's units", async () => {
  const template = posed(LETTER_F, { angle: 2, scale: 300, shift: [5e6, 4e5], mirror: true });
  const { transform } = await compare(LETTER_F, template, { method });
  expect(transform.kind).toBe('tps');
  expect(transform.matrix).toBeUndefined();
  for (const stage of [transform, transform.affine]) {
    expect(greatestGap(stage.apply(LETTER_F).toArray(), template)).toBeLessThan(0.5);
  }
});

test('the weights are the correntropy of the returned transform, and the warp improves it', async () => {
  const template = blob(4).map(([x, y]) => [x + 0.15 * Math.sin(2.5 * y), y + 0.15 * x * x]);
  const {
    transform,
    matches,
    scores,
    distance: score,
  } = await compare(blob(4), template, { method });
  const gaps = matches.flatMap(({ to }, i) =>
    matches.slice(0, i).map((other) => distance(to, other.to)),
  );
  const width = (0.9 ** 20 * sum(gaps)) / gaps.length;
  const moved = transform.apply(matches.map(({ from }) => from)).toArray();
  for (const [i, { to, weight }] of matches.entries()) {
    expect(weight).toBeCloseTo(Math.exp(-(distance(moved[i], to) ** 2) / (2 * width ** 2)), 3);
  }
  expect(scores.warpCorrentropy).toBeGreaterThan(scores.affineCorrentropy);
  expect(score).toBeCloseTo(scores.chiSquare / scores.warpCorrentropy, 6);
});

test('the cheaper methods give their own score and an affine transform', async () => {
  const context = await compare(blob(1), blob(2), { method: 'shape-context', points: 50 });
  const correntropy = await compare(blob(1), blob(2), { method: 'correntropy' });
  expect(context.distance).toBe(context.scores.chiSquare);
  expect(context.matches).toHaveLength(50);
  expect(correntropy.distance).toBeCloseTo(1 - correntropy.scores.affineCorrentropy, 6);
  expect([context.transform.kind, correntropy.transform.kind]).toEqual(['affine', 'affine']);
});

test('a transform survives JSON and a structured clone', async () => {
  const { transform } = await compare(blob(1), blob(2), { method });
  for (const original of [transform, transform.affine, transform.inverse()]) {
    for (const copy of [JSON.parse(JSON.stringify(original)), structuredClone(original)]) {
      expect(Transform.fromJSON(copy).apply(blob(1))).toEqual(original.apply(blob(1)));
    }
  }
  const newer = { ...transform.toJSON(), version: 2 };
  await expectRefusal(() => Transform.fromJSON(newer), 'UNSUPPORTED_FORMAT', /later shapefit/);
});

test('a matrix of several batches has each pair in its place, and reports its progress', async () => {
  const options = { method: 'shape-context', points: 8 };
  const shapes = [TRIANGLE, LETTER_F, blob(1, 9), blob(2, 9), blob(3, 9)].map(Shape.from);
  const small = await distanceMatrix(shapes, options);
  const many = Array.from({ length: 6000 }, (_, index) => shapes[index % 5]);
  const reports = [];
  const onProgress = ({ done }) => reports.push(done);
  const wide = await distanceMatrix(shapes, { ...options, against: many, onProgress });
  const tall = await distanceMatrix(many, { ...options, against: shapes });
  expect(wide).toMatchObject({ rows: 5, columns: 6000 });
  expect(
    wide.data.every((value, at) => value === small.data[5 * Math.floor(at / 6000) + (at % 5)]),
  ).toBe(true);
  expect(tall.data.every((value, at) => value === small.data[at % 25])).toBe(true);
  expect(reports).toEqual(reports.toSorted((a, b) => a - b));
  expect(reports.at(-1)).toBe(30_000);
});

test('an empty matrix is empty', async () => {
  expect(await distanceMatrix([], { against: [TRIANGLE] })).toEqual({
    rows: 0,
    columns: 1,
    data: new Float32Array(),
  });
});

test('inputs are not changed', async () => {
  const points = { dimension: 2, data: new Float64Array(LETTER_F.toReversed().flat()) };
  const shape = Shape.from(points);
  const before = structuredClone([points, shape]);
  await compare(points, shape);
  expect(structuredClone([points, shape])).toEqual(before);
});

test.each([
  [[], 'DEGENERATE', /query: .*no points/],
  [[[1, 2]], 'DEGENERATE', /one point/],
  [Array(3).fill([1, 2]), 'DEGENERATE', /all equal/],
  [[...TRIANGLE, [1, Number.NaN]], 'INVALID_POINTS', /point 3, but got NaN/],
  [[...TRIANGLE, [Infinity, 1]], 'INVALID_POINTS', /Infinity/],
  [[...TRIANGLE, [1, 2, 3]], 'INVALID_POINTS', /2 coordinates in point 3/],
  [[...TRIANGLE, ['1', '2']], 'INVALID_POINTS', /"1"/],
  [TRIANGLE.map((point) => [...point, 0]), 'INVALID_POINTS', /2 coordinates/],
  [{ dimension: 2, data: new Float64Array(5) }, 'INVALID_POINTS', /multiple of 2/],
  [null, 'INVALID_POINTS', /null/],
  [Promise.resolve(), 'INVALID_POINTS', /await/],
  ['leaf.png', 'INVALID_ARGUMENT', /readShape/],
])('bad shape %# is refused with its cause', (query, code, message) =>
  expectRefusal(() => compare(query, TRIANGLE), code, message),
);

test.each([
  { method: 'best' },
  { mirror: 'no' },
  { points: 2 },
  { sectors: 7 },
  { lambda: Number.NaN },
  { innerRadius: 3 },
  { threads: 0 },
  { signal: {} },
  { onProgress: 1 },
])('the option %o is refused by name', (options) =>
  expectRefusal(
    () => compare(TRIANGLE, TRIANGLE, options),
    'INVALID_OPTION',
    Object.keys(options)[0],
  ),
);

test('a matrix names a bad shape, and refuses a size beyond its limit', async () => {
  await expectRefusal(() => distanceMatrix([TRIANGLE, []]), 'DEGENERATE', /queries\[1\]/);
  await expectRefusal(
    () => distanceMatrix(Array(40_000).fill(TRIANGLE)),
    'LIMIT_EXCEEDED',
    /matrixCells/,
  );
});

test.each([[{}], [{ method: 'shape-context', points: 8 }], [{ against: specimens(3) }]])(
  'the nearest shapes are the least of their rows, with options %#',
  async (options) => {
    const shapes = [...specimens(100), ...specimens(20)];
    const { columns, data } = await distanceMatrix(shapes, options);
    const { k, indices, distances } = await nearestShapes(shapes, { ...options, k: 4 });
    expect(k).toBe(Math.min(4, columns));
    for (const row of shapes.keys()) {
      const all = data.subarray(row * columns, (row + 1) * columns);
      const nearest = [...all.keys()]
        .filter((column) => options.against || column !== row)
        .sort((a, b) => all[a] - all[b])
        .slice(0, k);
      expect([...indices.subarray(row * k, (row + 1) * k)]).toEqual(nearest);
      expect([...distances.subarray(row * k, (row + 1) * k)]).toEqual(
        nearest.map((column) => all[column]),
      );
    }
  },
);
