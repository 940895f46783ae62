import * as fc from 'fast-check';
import { distance } from '../../bench/lib/errors.js';
import { seeded } from '../../bench/lib/random.js';

/** A lopsided, lobed outline. */
export function blob(seed, count = 200) {
  const random = seeded(seed);
  const waves = [2, 3, 4, 5, 7].map((k) => [k, random.between(0.1, 0.5) / k, random.between(0, 7)]);
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const radius = waves.reduce(
      (sum, [k, size, phase]) => sum + size * Math.cos(k * angle + phase),
      1,
    );
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

export const anySeed = fc.integer({ min: 1, max: 1e6 });

/** Points from text such as '0,0 4,0 0,3'. */
export const polygon = (text) => text.split(' ').map((point) => point.split(',').map(Number));

export const TRIANGLE = polygon('0,0 4,0 0,3');
export const LETTER_F = polygon('0,0 1,0 1,3 3,3 3,4 1,4 1,6 4,6 4,7 0,7');

export function circle(radius, [x, y] = [0, 0], count = 90) {
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

export function posed(points, { angle = 0, scale = 1, shift = [0, 0], mirror = false }) {
  const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
  return points
    .map(([x, y]) => [mirror ? -x : x, y])
    .map(([x, y]) => [cos * x - sin * y + shift[0], sin * x + cos * y + shift[1]]);
}

export function subdivided(points, pieces) {
  return points.flatMap(([x, y], index) => {
    const [nextX, nextY] = points[(index + 1) % points.length];
    return Array.from({ length: pieces }, (_, k) => [
      x + ((nextX - x) * k) / pieces,
      y + ((nextY - y) * k) / pieces,
    ]);
  });
}

export function maskOf(width, height, valueAt, Type = Uint8Array) {
  const data = new Type(width * height).map((_, at) => valueAt(at % width, Math.floor(at / width)));
  return { width, height, data };
}

export { distance };
export const greatestGap = (a, b) =>
  a.reduce((most, point, i) => Math.max(most, distance(point, b[i])), 0);

export function boxOf(shape) {
  const points = shape.rings.flatMap((ring) => ring.toArray());
  return [Math.min, Math.max].flatMap((pick) =>
    [0, 1].map((axis) =>
      points.reduce((found, point) => pick(found, point[axis]), points[0][axis]),
    ),
  );
}

/** The nth of an endless collection: bent copies of `kinds` blobs, each with a name and a label. */
export function specimen(n, kinds = 5) {
  const random = seeded(n + 1);
  const [a, b] = [random.between(0, 7), random.between(0, 7)];
  const bent = blob(1 + (n % kinds), 60).map(([x, y]) => [
    x + 0.05 * Math.sin(2 * y + a),
    y + 0.05 * Math.sin(2 * x + b),
  ]);
  return {
    rings: [posed(bent, { angle: n })],
    closed: true,
    name: `s${n}`,
    label: `kind ${n % kinds}`,
  };
}

export const specimens = (count, kinds) =>
  Array.from({ length: count }, (_, n) => specimen(n, kinds));
