import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fitError } from '../../bench/lib/errors.js';
import { seeded } from '../../bench/lib/random.js';
import { bend, mapped, surface, turn } from '../../bench/lib/surface.js';
import { PointSet, register, Shape, Transform, transformImage } from '../../dist/index.js';
import { determinant } from '../../dist/internals.js';
import {
  anySeed,
  blob,
  circle,
  greatestGap,
  LETTER_F,
  maskOf,
  posed,
  subdivided,
} from '../support/figures.js';
import { expectRefusal, libraryUrl, runNode } from '../support/scratch.js';

const LOCAL = ['auto', 'l2', 'kernel-correlation', 'em'];
const rows = (set) => PointSet.from(set).toArray();
const each = (map) => (points) => points.map(map);
const moved = (pose) => (points) => posed(points, pose);
const halfTurn = moved({ angle: Math.PI, shift: [3, 1] });
const waved = each(([x, y]) => [x + 0.12 * Math.sin(2 * y), y + 0.1 * x * x]);
const sheared = each(([x, y]) => [1.3 * x + 0.3 * y, 0.8 * y]);

function scatter(count, dimension, seed) {
  const random = seeded(seed);
  return Array.from({ length: count }, () => Array.from({ length: dimension }, random));
}

/** Registers `moving` to `map(source)`, and expects to find `map`. */
async function expectMap(moving, source, map, options, tolerance) {
  const fit = await register(moving, map(source).toReversed(), options);
  expect(fitError(fit, { moving, truth: map(moving) })).toBeLessThan(tolerance);
  expect(fit.converged).toBe(true);
  return fit;
}

describe.each(LOCAL)('%s', (method) => {
  const figure = blob(2, 90);
  test.each([
    ['rigid', halfTurn],
    ['similarity', moved({ angle: 2, scale: 3 })],
    ['affine', (points) => halfTurn(sheared(points))],
    ['tps', (points) => halfTurn(waved(points))],
    ['gaussian', waved],
  ])('finds a %s map in 2-D', async (transform, map) => {
    expect(
      (await expectMap(figure, figure, map, { method, transform }, 0.005)).transform.kind,
    ).toBe(transform);
  });

  test.each([
    ['rigid', turn],
    ['tps', bend],
  ])('finds a %s map in 3-D', (transform, map) => {
    const points = rows(surface(150, 1));
    return expectMap(
      points,
      points,
      each(map),
      { method, transform, initial: map === bend ? 'centroids' : undefined },
      0.005,
    );
  });

  test('one set five times denser, or denser at one end, still fits', async () => {
    const lopsided = [
      ...blob(2, 100).filter(([x]) => x < 0.3),
      ...blob(2, 500).filter(([x]) => x >= 0.3),
    ];
    for (const dense of [blob(2, 500), lopsided]) {
      await expectMap(blob(2, 103), dense, halfTurn, { method }, 0.015);
      await expectMap(dense, blob(2, 103), halfTurn, { method }, 0.015);
    }
  });

  test.each(['similarity', 'affine'])(
    'a part against the whole does not shrink under %s',
    (transform) =>
      expectMap(
        subdivided(LETTER_F, 9).slice(10, 55),
        subdivided(LETTER_F, 9),
        halfTurn,
        { method, transform },
        0.02,
      ),
  );
});

test.each(['affine', 'tps'])(
  'shape-context fits %s on unordered points and on shapes',
  async (transform) => {
    const options = { method: 'shape-context', transform };
    await expectMap(blob(3, 100), blob(3, 100), halfTurn, options, 0.01);
    const fit = await register(Shape.from(LETTER_F), Shape.from(halfTurn(LETTER_F)), options);
    expect(fitError(fit, { moving: LETTER_F, truth: halfTurn(LETTER_F) })).toBeLessThan(0.02);
  },
);

test.each(['affine', 'gaussian'])('l2 fits %s in five dimensions', (transform) => {
  const points = scatter(150, 5, 1);
  return expectMap(
    points,
    points,
    each((point) => point.map((value, k) => value + 0.1 * point[(k + 1) % 5] + 1)),
    { method: 'l2', transform },
    1e-3,
  );
});

test('any pose of two partial, noisy samplings with outliers is found', () => {
  const property = fc.property(anySeed, async (seed) => {
    const random = seeded(seed);
    const noisy = (set) =>
      rows(set).map((point) => point.map((value) => value + 0.004 * random.normal()));
    const clutter = scatter(300, 3, seed).map((point) => point.map((value) => 3 * value - 1.5));
    const [moving, fixed] = [
      noisy(surface(2000, seed, ([x]) => x < 0.6)),
      noisy(surface(3000, seed + 1, ([x]) => x > -0.4)),
    ];
    const [cos, sin] = [Math.cos(seed), Math.sin(seed)];
    await expectMap(
      moving,
      [...fixed, ...clutter],
      each(([x, y, z]) => turn([cos * x - sin * z, y, sin * x + cos * z])),
      {},
      0.01,
    );
  });
  return fc.assert(property, { numRuns: 8 });
});

test.each(['affine', 'tps'])('surfaces that half overlap do not slide under %s', (transform) =>
  expectMap(
    rows(surface(5000, 1, ([x]) => x < 0.4)),
    rows(surface(5000, 2, ([x]) => x > -0.4)),
    each(turn),
    { transform },
    0.02,
  ),
);

test("a room's furniture tells which way round it is", () => {
  const layout = seeded(1);
  const boxes = [
    [0, 0, 0, 8, 5, 3],
    ...Array.from({ length: 7 }, () =>
      [7, 4, 0, 0.8, 0.6, 1.2].map((most, k) => (k > 2 ? 0.4 : 0) + most * layout()),
    ),
  ];
  const scan = (seed) => {
    const random = seeded(seed);
    return boxes.flatMap((box) =>
      [0, 1, 2].flatMap((axis) =>
        Array.from({ length: (400 * box[3] * box[4] * box[5]) / box[3 + axis] }, (_, at) =>
          [0, 1, 2].map((k) => box[k] + box[3 + k] * (k === axis ? at % 2 : random())),
        ),
      ),
    );
  };
  return expectMap(
    scan(1).filter(([x]) => x < 7),
    scan(2).filter(([x]) => x > 1),
    each(turn),
    {},
    0.01,
  );
});

test('units and the order of points do not matter, and inputs stay as they were', async () => {
  const [moving, fixed] = [rows(surface(900, 1)), rows(mapped(surface(900, 2), turn))];
  const before = structuredClone([moving, fixed]);
  const fit = await register(moving, fixed);
  const scaled = (points) => points.map((point) => point.map((value) => 1000 * value)).reverse();
  const other = await register(scaled(moving), scaled(fixed));
  expect(
    greatestGap(
      other.transform.apply(scaled(moving)).toArray(),
      scaled(fit.transform.apply(moving).toArray()),
    ),
  ).toBeLessThan(0.01);
  expect(other.rmse / fit.rmse).toBeCloseTo(1000, 0);
  expect([moving, fixed]).toEqual(before);
});

test('map coordinates keep their precision', () => {
  const site = rows(surface(500, 1)).map(([x, y, z]) => [6e5 + 50 * x, 5e6 + 50 * y, z]);
  return expectMap(
    site,
    site,
    each(([x, y, z]) => [y - 44e5, 56e5 - x, z + 0.01]),
    {},
    1e-5,
  );
});

test('a rigid fit to a set twice the size stays rigid, and says that it is poor', async () => {
  const fit = await register(blob(1), posed(blob(1), { scale: 2 }));
  expect(determinant(fit.transform.matrix)).toBeCloseTo(1, 12);
  expect(fit.overlap).toBeLessThan(0.5);
});

test.each(['rigid', 'similarity', 'affine', 'tps'])(
  'unrelated sets do not look like a %s fit',
  async (transform) => {
    const fit = await register(scatter(80, 2, 1), scatter(80, 2, 2), { transform });
    expect(fit.converged).toBe(false);
    expect(fit.rmse).toBeGreaterThan(1e-3);
  },
);

test('with no partners there is no error to report', async () => {
  expect(await register(blob(1), blob(2), { maxDistance: 1e-12 })).toMatchObject({
    overlap: 0,
    rmse: null,
    maxDistance: 1e-12,
  });
});

test('a mirror image is found only where that is allowed, or where the frames differ', async () => {
  const [points, image] = [subdivided(LETTER_F, 8), moved({ mirror: true, angle: 1 })];
  await expectMap(points, points, image, { mirror: true }, 1e-4);
  for (const transform of ['rigid', 'affine']) {
    expect(
      determinant((await register(points, image(points), { transform })).transform.matrix),
    ).toBeGreaterThan(0);
  }
  const fit = await register(
    Shape.fromOutline(LETTER_F, { frame: 'plane' }),
    Shape.fromOutline(image(LETTER_F), { frame: 'image' }),
  );
  expect(fitError(fit, { moving: LETTER_F, truth: image(LETTER_F) })).toBeLessThan(0.01);
});

test.each(LOCAL)('a landmark settles the turn of a circle under %s', async (method) => {
  const { transform } = await register(circle(1), circle(1), { method, landmarks: [[0, 30]] });
  expect(greatestGap(transform.apply([circle(1)[0]]).toArray(), [circle(1)[30]])).toBeLessThan(
    0.02,
  );
});

test('a start is refined, with no search', async () => {
  const square = subdivided(
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ],
    20,
  );
  const initial = [
    [-0.99, 0.14, 0.1],
    [-0.14, -0.99, 0],
    [0, 0, 1],
  ];
  for (const start of [initial, Transform.fromMatrix(initial)]) {
    expect((await register(square, square, { initial: start })).transform.matrix[0][0]).toBeCloseTo(
      -1,
      5,
    );
  }
});

test('collinear and repeated points under tps give a finite result', async () => {
  const line = [0, 1, 1, 2, 3, 5, 5, 8].map((x) => [x, 2 * x]);
  for (const method of LOCAL) {
    const { transform } = await register(line, halfTurn(line), { transform: 'tps', method });
    expect(transform.apply([[1, 7]]).data.every(Number.isFinite)).toBe(true);
  }
});

test('a saved warp moves points and images alike, and comes back', async () => {
  const outline = posed(blob(5, 80), { scale: 30, shift: [50, 50] });
  const target = posed(waved(blob(5, 80)), { scale: 40, angle: 0.5, shift: [70, 60] });
  const { transform } = await register(outline, target, { transform: 'tps' });
  const loaded = Transform.fromJSON(JSON.parse(JSON.stringify(transform)));
  expect(loaded.apply(outline)).toEqual(transform.apply(outline));
  expect(greatestGap(loaded.inverse().apply(target).toArray(), outline)).toBeLessThan(0.01);

  const image = await transformImage(
    maskOf(100, 100, (x, y) => (Math.hypot(x - 60, y - 45) < 3 ? 255 : 0)),
    loaded,
  );
  const lit = [...image.data.keys()]
    .filter((at) => image.data[at] > 127)
    .map((at) => [at % image.width, Math.floor(at / image.width)]);
  const centre = [0, 1].map((axis) =>
    lit.reduce((sum, point) => sum + point[axis] / lit.length, 0),
  );
  expect(greatestGap([centre], loaded.apply([[60, 45]]).toArray())).toBeLessThan(0.3);
});

test('40,000 points a side under tps take little memory', () => {
  const script = `
    import { register } from '${libraryUrl}';
    import { bend, mapped, surface } from '${new URL('../../bench/lib/surface.js', import.meta.url)}';
    const { overlap } = await register(surface(4e4, 1), mapped(surface(4e4, 2), bend), { transform: 'tps' });
    console.log(JSON.stringify([overlap, process.resourceUsage().maxRSS / 1000]));`;
  const [overlap, megabytes] = JSON.parse(runNode(['--input-type=module', '-e', script]).stdout);
  expect(overlap).toBeGreaterThan(0.95);
  expect(megabytes).toBeLessThan(400);
});

test.each([
  [[], {}, 'DEGENERATE', /moving: .*none/],
  [
    [
      [1, 2],
      [1, 2],
    ],
    {},
    'DEGENERATE',
    /all equal/,
  ],
  [
    [
      [1, 2],
      [Number.NaN, 2],
    ],
    {},
    'INVALID_POINTS',
    /moving: .*point 1/,
  ],
  [
    [
      [1, 2, 3],
      [2, 2, 2],
    ],
    {},
    'INVALID_POINTS',
    /3 coordinates/,
  ],
  [LETTER_F, { transform: 'bent' }, 'INVALID_OPTION', /rigid, similarity/],
  [LETTER_F, { method: 'shape-context', transform: 'rigid' }, 'INVALID_OPTION', /affine and tps/],
  [LETTER_F, { landmarks: [[0, 10]] }, 'INVALID_OPTION', /landmarks\[0\].*below 10/],
  [
    LETTER_F,
    {
      initial: [
        [-1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ],
    },
    'INVALID_OPTION',
    /mirror/,
  ],
])('%j with %j is refused', (moving, options, code, message) =>
  expectRefusal(() => register(moving, LETTER_F, options), code, message),
);
