// What must not change a distance, and what must.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compare, distanceMatrix, Shape } from '../../dist/index.js';
import { METHODS } from '../../dist/internals.js';
import {
  anySeed,
  blob,
  circle,
  LETTER_F,
  polygon,
  posed,
  subdivided,
  TRIANGLE,
} from '../support/figures.js';

const NEAR_ZERO = 0.005;
const FIGURES = {
  triangle: TRIANGLE,
  isosceles: polygon('0,0 6,0 3,1'),
  square: polygon('0,0 1,0 1,1 0,1'),
  rectangle: polygon('0,0 3,0 3,1 0,1'),
  cross: polygon('1,0 2,0 2,1 3,1 3,2 2,2 2,3 1,3 1,2 0,2 0,1 1,1'),
  letter: LETTER_F,
  circle: circle(1),
  blob: blob(3),
};

describe.each(METHODS)('%s', (method) => {
  const between = async (a, b, options) => (await compare(a, b, { method, ...options })).distance;

  async function expectSame(a, b, mirrored = false) {
    const match = await compare(a, b, { method });
    expect(match.distance).toBeLessThan(NEAR_ZERO);
    expect(match.mirrored).toBe(mirrored);
  }

  test.each(Object.entries(FIGURES))(
    'a %s is the same however it is written',
    async (_, points) => {
      await expectSame(points, points);
      await expectSame(points, points.toReversed());
      await expectSame(points, [...points, points[0]]);
      await expectSame(
        points,
        points.flatMap((point) => [point, point]),
      );
      await expectSame(points, subdivided(points, Math.ceil(3000 / points.length)));
      for (const start of [1, 2]) {
        await expectSame(
          points,
          posed([...points.slice(start), ...points.slice(0, start)], { angle: start }),
        );
      }
    },
  );

  test.each(['triangle', 'letter', 'blob'])(
    'the mirror image of a %s is found, or told apart',
    async (name) => {
      const [points, image] = [FIGURES[name], posed(FIGURES[name], { mirror: true, angle: 1 })];
      await expectSame(points, image, true);
      const apart = await compare(points, image, { method, mirror: false });
      expect(apart.distance).toBeGreaterThan(4 * NEAR_ZERO);
      expect(apart.mirrored).toBe(false);
      const [[a, b], [c, d]] = apart.transform.affine.matrix;
      expect(a * d - b * c).toBeGreaterThan(0);
    },
  );

  test('no angle makes the distance jump', async () => {
    const turned = Array.from({ length: 360 }, (_, degrees) =>
      posed(LETTER_F, { angle: (degrees * Math.PI) / 180 }),
    );
    const { data } = await distanceMatrix(turned, { against: [blob(1)], method });
    expect(Math.max(...data) - Math.min(...data)).toBeLessThan(1e-3 * data[0]);
  });

  test('units and origin do not matter', async () => {
    const property = fc.property(anySeed, fc.constantFrom(1e-6, 1, 1e6), async (seed, scale) => {
      const pair = [blob(seed), blob(seed + 1)];
      const moved = pair.map((points) =>
        posed(points, { scale, shift: [3e6 * scale, -5e6 * scale] }),
      );
      expect((await between(...moved)) / (await between(...pair))).toBeCloseTo(1, 2);
    });
    await fc.assert(property);
  });

  test('every form of the same points gives the same result', async () => {
    const flat = LETTER_F.flat();
    const shape = Shape.fromOutline(LETTER_F, { name: 'F' });
    const forms = [
      LETTER_F.map(([x, y]) => ({ x, y })),
      { dimension: 2, data: new Int16Array(flat) },
      { dimension: 2, data: new Float32Array([9, 9, 9, ...flat, 9]).subarray(3, -1) },
      shape,
      JSON.parse(JSON.stringify(shape)),
      structuredClone(shape),
    ];
    const expected = await between(LETTER_F, TRIANGLE);
    for (const form of forms) expect(await between(form, TRIANGLE)).toBe(expected);
  });

  test('a sliver or a line never comes first', async () => {
    const thin = [
      polygon('0,0 9,0'),
      polygon('0,0 100,0 100,0.3 0,0.3'),
      Shape.fromOutline(polygon('0,0 5,5'), { closed: false }),
    ];
    const queries = [TRIANGLE, LETTER_F, circle(1), blob(1), blob(2)];
    const { data } = await distanceMatrix(queries, {
      against: [...thin, blob(8), polygon('0,0 5,0 1,3'), FIGURES.rectangle],
      method,
    });
    for (const row of queries.keys()) {
      const distances = [...data.subarray(6 * row, 6 * row + 6)];
      expect(distances.indexOf(Math.min(...distances))).toBeGreaterThan(2);
    }
    expect(
      (await distanceMatrix([...thin, TRIANGLE], { method })).data.every(Number.isFinite),
    ).toBe(true);
  });

  test('holes and parts count, in any order and winding', async () => {
    const ring = Shape.fromRings([circle(2), circle(1.2)]);
    const stem = polygon('0,0 1,0 1,5 0,5');
    const letterI = Shape.fromRings([stem, circle(0.6, [0.5, 6.5])]);
    expect(await between(ring, circle(2))).toBeGreaterThan(0.1);
    expect(await between(letterI, polygon('0,0 1,0 1,7 0,7'))).toBeGreaterThan(0.05);
    await expectSame(letterI, Shape.fromRings([circle(0.6, [0.5, 6.5]).toReversed(), stem]));
  });

  test('an image, a plane and a map of one outline agree', async () => {
    const plane = Shape.fromOutline(LETTER_F, { frame: 'plane' });
    const image = Shape.fromOutline(
      LETTER_F.map(([x, y]) => [x, 7 - y]),
      { frame: 'image' },
    );
    const degrees = LETTER_F.map(([x, y]) => [10 + 2e-4 * x, 60 + 1e-4 * (y - 3.5)]);
    await expectSame(image, plane);
    await expectSame(image, Shape.fromOutline(degrees, { frame: 'geographic' }));
    expect(await between(image, plane, { mirror: false })).toBeLessThan(NEAR_ZERO);
  });

  test('a stroke matches in either direction, and is not closed up', async () => {
    const hook = polygon('0,5 0,0 3,0 3,1');
    const stroke = (points) => Shape.fromOutline(points, { closed: false });
    await expectSame(stroke(hook), stroke(hook.toReversed()));
    expect(await between(stroke(hook), hook)).toBeGreaterThan(0.05);
  });
});
