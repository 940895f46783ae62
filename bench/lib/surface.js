// A lumpy closed surface, for sets of any size whose true map is known.
import { seeded } from './random.js';

export function surface(count, seed, keep = () => true) {
  const random = seeded(seed);
  const data = new Float64Array(3 * count);
  for (let at = 0; at < data.length; ) {
    const [z, angle] = [random.between(-1, 1), random.between(0, 2 * Math.PI)];
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) => part * Math.sqrt(1 - z * z));
    const radius =
      1 +
      0.25 * Math.sin(3 * x + 1) * Math.cos(2 * y) +
      0.15 * Math.sin(5 * z + 2 * x) +
      0.08 * Math.cos(7 * y + 3 * z);
    const point = [1.3 * radius * x, radius * y, 0.8 * radius * z];
    if (!keep(point)) continue;
    data.set(point, at);
    at += 3;
  }
  return { dimension: 3, data };
}

export function turn([x, y, z]) {
  const [u, v] = [x * Math.cos(2) - y * Math.sin(2), x * Math.sin(2) + y * Math.cos(2)];
  return [u + 5, v * Math.cos(1) - z * Math.sin(1) + 2, v * Math.sin(1) + z * Math.cos(1) - 1];
}

export const bend = ([x, y, z]) => [
  x + 0.12 * Math.sin(1.5 * y),
  y + 0.1 * z * z + 0.08 * Math.sin(2 * x),
  z + 0.1 * x * y,
];

export function mapped({ data }, map) {
  const moved = new Float64Array(data.length);
  for (let at = 0; at < data.length; at += 3) moved.set(map(data.subarray(at, at + 3)), at);
  return { dimension: 3, data: moved };
}
