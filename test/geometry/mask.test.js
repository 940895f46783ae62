import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Shape } from '../../dist/index.js';
import { contains, finish, maskField, RunFinder, traceRings } from '../../dist/internals.js';
import { boxOf, maskOf } from '../support/figures.js';
import { expectRefusal } from '../support/scratch.js';

test("the rings of any mask enclose exactly its object's pixels", () => {
  const property = fc.property(fc.uint8Array({ minLength: 63, maxLength: 63, max: 1 }), (data) => {
    const rings = finish(traceRings(finish(maskField({ width: 9, height: 7, data }))));
    const enclosed = (x, y) => rings.filter((ring) => contains(ring.data, x, y)).length % 2;
    expect(maskOf(9, 7, enclosed).data).toEqual(data);
  });
  return fc.assert(property, { numRuns: 200 });
});

test.each([1, 255, 7000])('a mask of 0 and %d that touches the border is whole', (value) => {
  const shape = Shape.fromMask(
    maskOf(20, 10, (x, y) => (x < 15 || y < 8 ? value : 0), Uint16Array),
  );
  expect(boxOf(shape)).toEqual([-0.5, -0.5, 19.5, 9.5]);
  expect(shape.frame).toBe('image');
});

test('a diagonal line one pixel thin stays one ring', () => {
  expect(Shape.fromMask(maskOf(30, 30, (x, y) => x === y)).rings).toHaveLength(1);
});

test('soft edges give the outline to a fraction of a pixel', () => {
  const coverage = (x, y) => Math.min(1, Math.max(0, 20.8 - Math.hypot(x - 30, y - 30)));
  const [ring] = Shape.fromMask(maskOf(60, 60, coverage, Float32Array)).rings;
  for (const [x, y] of ring.toArray())
    expect(Math.abs(Math.hypot(x - 30, y - 30) - 20.3)).toBeLessThan(0.1);
});

test('holes and parts stay, while specks and pinholes go', () => {
  const valueAt = (x, y) => {
    const radius = Math.hypot(x - 50, y - 50);
    const noise = (x === 3 && y === 3) || (x === 50 && y === 20);
    return ((radius < 40 && radius > 12) || Math.hypot(x - 110, y - 50) < 8) !== noise;
  };
  expect(Shape.fromMask(maskOf(130, 100, valueAt)).rings).toHaveLength(3);
});

test('a blank or misshapen mask is refused', async () => {
  await expectRefusal(() => Shape.fromMask(maskOf(4, 4, () => 0)), 'DEGENERATE', /blank/);
  await expectRefusal(
    () => Shape.fromMask({ ...maskOf(4, 4, () => 1), width: 5 }),
    'INVALID_ARGUMENT',
    /5 × 4/,
  );
});

test('labels count alike even beside 255, and scores turn at 0', () => {
  const radius = (x, y) => Math.hypot(x - 30, y - 30);
  const rimmed = Shape.fromMask(
    maskOf(60, 60, (x, y) => (radius(x, y) < 18 ? 1 : radius(x, y) < 20.4 ? 255 : 0)),
  );
  const logits = Shape.fromMask(maskOf(60, 60, (x, y) => 20.5 - radius(x, y), Float32Array));
  for (const shape of [rimmed, logits]) {
    expect(shape.rings).toHaveLength(1);
    expect(boxOf(shape)[0]).toBeCloseTo(9.5, 1);
  }
});

test('runs of equal pixels end where a plain search says', () => {
  const run = fc.tuple(fc.nat(1), fc.nat(3), fc.integer({ min: 1, max: 60 }));
  const types = fc.constantFrom(Uint8Array, Uint16Array, Float32Array);
  const property = fc.property(
    fc.array(run),
    types,
    fc.integer({ min: 1, max: 4 }),
    fc.nat(3),
    (runs, Type, channels, skipped) => {
      const pixels = runs.flatMap(([value, channel, length]) =>
        Array(length).fill([1, 2, 3, 4].with(channel, value).slice(0, channels)),
      );
      const finder = new RunFinder(
        new Type([...Array(skipped).fill(0), ...pixels.flat()]).subarray(skipped),
        channels,
      );
      for (const [at, pixel] of pixels.entries()) {
        const end = [...pixels, []].findIndex(
          (other, index) => index > at && `${other}` !== `${pixel}`,
        );
        expect(finder.end(at, pixels.length)).toBe(end);
      }
    },
  );
  return fc.assert(property, { numRuns: 60 });
});

const faded = (x, y) => 1 / (1 + Math.exp((Math.hypot(x - 50, y - 50) - 30) / 2));

test.each([
  ['bytes that stop short of 255', (x, y) => 255 * faded(x, y), Uint8Array],
  ['bytes on a ground above 0', (x, y) => 5 + 245 * faded(x, y), Uint8Array],
  ['16 bits', (x, y) => 65_535 * faded(x, y), Uint16Array],
  ['labels on a ground of 1', (x, y) => (faded(x, y) > 0.5 ? 2 : 1), Int32Array],
  ['weak chances', (x, y) => 0.4 + 0.2 * faded(x, y), Float32Array],
])('a mask of %s is cut at its edge', (_, valueAt, Type) => {
  const box = boxOf(Shape.fromMask(maskOf(100, 100, valueAt, Type)));
  for (const [at, side] of [20, 20, 80, 80].entries())
    expect(Math.abs(box[at] - side)).toBeLessThan(0.6);
});

test('chances that are all low hold no object', async () => {
  const mask = maskOf(100, 100, (x, y) => 0.01 * faded(x, y), Float32Array);
  await expectRefusal(() => Shape.fromMask(mask), 'DEGENERATE', /blank/);
});
