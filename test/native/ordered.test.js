import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../../bench/lib/random.js';
import { compare, Shape } from '../../dist/index.js';
import { Crew, MEASURES, sketchOf } from '../../dist/internals.js';
import {
  anySeed,
  blob,
  circle,
  greatestGap,
  LETTER_F,
  polygon,
  posed,
} from '../support/figures.js';
import { alignmentCost, heights, innerContexts, loopOf, mirrorOf } from './ordered-reference.js';

const sketch = (points) => sketchOf(Shape.from(points)).values;

/** Each measure as the shapes are, and with one mirrored. */
function measure(a, b) {
  return Crew.run({}, async (crew) => {
    const { shapes } = await crew.call('describeFigures', {
      sketches: Int16Array.of(...a, ...b),
      measures: 255,
    });
    const { measures } = await crew.call('measureFigures', {
      queries: { shapes, start: 0, end: 1 },
      templates: { shapes, start: 1, end: 2 },
    });
    return Object.fromEntries(
      MEASURES.map((name, at) => [name, [measures[at], measures[at + MEASURES.length]]]),
    );
  });
}

test.each([
  ['outline', heights, 3, [30, 90], 0.002],
  ['innerDistance', innerContexts, 4, [15, 75], 0.02],
])(
  'the %s measure agrees with a plain reference',
  async (name, describe, step, costs, tolerance) => {
    for (const pair of [
      [blob(1), blob(2)],
      [blob(5), LETTER_F],
    ]) {
      const sketches = pair.map(sketch);
      const [a, b] = sketches.map((values) => loopOf(values, step));
      const found = (await measure(...sketches))[name];
      for (const [side, turn] of [(loop) => loop, mirrorOf].entries()) {
        // The addon puts the pair in an order of its own.
        const either = [
          [a, b],
          [b, a],
        ].map(([one, other]) => alignmentCost(describe(turn(one)), describe(other), ...costs));
        expect(Math.min(...either.map((cost) => Math.abs(cost - found[side])))).toBeLessThan(
          tolerance,
        );
      }
    }
  },
);

test('each view overlooks what it is meant to', async () => {
  const slab = polygon('0,0 9,0 9,4 0,6');
  const changes = {
    closed: polygon('0,0 4,0 4,3 4.2,3 4.2,0 9,0 9,4 0,6'), // a crack
    hull: polygon('0,0 3,0 3,3 6,3 6,0 9,0 9,4 0,6'), // a bay
    core: polygon('0,0 4,0 4,-4 4.2,-4 4.2,0 9,0 9,4 0,6'), // a thin limb
  };
  for (const [view, changed] of Object.entries(changes)) {
    const measures = await measure(sketch(slab), sketch(changed));
    expect(measures[view][0]).toBeLessThan(measures.outline[0] / 2);
  }
});

test('fused is symmetric, lies from 0 to 1, and is 0 for equal shapes', () =>
  fc.assert(
    fc.property(anySeed, fc.boolean(), async (seed, holed) => {
      const a = Shape.fromRings([blob(seed), ...(holed ? [circle(0.2)] : [])]);
      const b = blob(seed + 1, 12);
      const { distance } = await compare(a, b);
      expect((await compare(b, a)).distance).toBe(distance);
      expect(distance > 0 && distance < 1).toBe(true);
      expect((await compare(a, a)).distance).toBe(0);
    }),
  ));

test.each(['fused', 'inner-distance'])(
  "%s maps the query onto the template's own units",
  async (method) => {
    const template = posed(LETTER_F, { angle: 2, scale: 300, shift: [5e6, 4e5], mirror: true });
    const { transform } = await compare(LETTER_F, template, { method });
    expect(greatestGap(transform.apply(LETTER_F).toArray(), template)).toBeLessThan(1);
  },
);

test.each(['fused', 'inner-distance'])(
  '%s knows a grid of dots however its bridges fall',
  async (method) => {
    const grid = (seed, size) => {
      const random = seeded(seed);
      return Shape.fromRings(
        Array.from({ length: size * size }, (_, at) =>
          circle(
            0.3,
            [(at % size) + 0.004 * random(), Math.floor(at / size) + 0.004 * random()],
            24,
          ),
        ),
      );
    };
    for (const seed of [2, 3, 4])
      expect((await compare(grid(1, 4), grid(seed, 4), { method })).distance).toBeLessThan(0.1);
    expect((await compare(grid(1, 4), grid(1, 3), { method })).distance).toBeGreaterThan(0.2);
  },
);

test('a hole makes another object, a pinhole does not, and a turned ring is not mirrored', async () => {
  const holed = (radius) => Shape.fromRings([circle(1), circle(radius)]);
  expect((await compare(circle(1), holed(0.6))).distance).toBeGreaterThan(0.33);
  expect((await compare(circle(1), holed(0.03))).distance).toBeLessThan(0.02);
  for (const angle of [0.3, 1, 2]) {
    const turned = Shape.fromRings([circle(1), posed(circle(0.6), { angle })]);
    expect(await compare(holed(0.6), turned)).toMatchObject({
      mirrored: false,
      distance: expect.closeTo(0, 2),
    });
  }
});
