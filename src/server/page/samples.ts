// Figures to try the page with.
import type { Point, ShapeData } from './api.js';

const TAU = 2 * Math.PI;
const outline = (place: (angle: number) => Point): Point[] =>
  Array.from({ length: 240 }, (_, at) => place((TAU * at) / 240));
const polar = (radius: (angle: number) => number): Point[] =>
  outline((angle) => [radius(angle) * Math.cos(angle), radius(angle) * Math.sin(angle)]);
const shape = (...rings: Point[][]): ShapeData => ({ rings, closed: true, frame: 'plane' });
const turned = ([x, y]: Point, angle: number): Point => [
  x * Math.cos(angle) - y * Math.sin(angle),
  x * Math.sin(angle) + y * Math.cos(angle),
];

/** Each lobe is a direction, a length and a width. */
const lobed = (...lobes: number[][]): Point[] =>
  polar((angle) =>
    lobes.reduce(
      (sum, [at, length, width]) =>
        sum + length * Math.exp((Math.cos(angle - at) - 1) / width ** 2),
      0.5,
    ),
  );

const maple = lobed(
  [1.57, 1, 0.2],
  [0.75, 0.8, 0.17],
  [2.4, 0.7, 0.17],
  [-0.1, 0.5, 0.17],
  [3.25, 0.35, 0.17],
  [4.8, 0.6, 0.05],
);
const fish = lobed(
  [0, 0.7, 0.45],
  [2.75, 0.9, 0.13],
  [3.5, 0.75, 0.13],
  [3.14, 0.35, 0.25],
  [1.7, 0.3, 0.13],
);

export const SHAPES: Record<string, ShapeData> = {
  leaf: shape(maple),
  'bent leaf': shape(
    maple.map(([x, y]) => turned([-x - 0.13 * y * y, 1.1 * y + 0.1 * x * x], 0.9)),
  ),
  fish: shape(fish),
  'swimming fish': shape(fish.map(([x, y]) => turned([x, y + 0.14 * Math.sin(2 * x)], 2.4))),
  gear: shape(
    polar((angle) => 1 + 0.13 * Math.tanh(4 * Math.sin(9 * angle))),
    polar(() => 0.35),
  ),
};

/** Points on a lumpy ball, evenly spread by the golden angle. */
function pebble(count: number, keep: (point: Point) => boolean): Point[] {
  const points = Array.from({ length: count }, (_, at) => {
    const z = (2 * at + 1) / count - 1;
    const [x, y] = turned([Math.sqrt(1 - z * z), 0], 2.399963 * at);
    const radius = 1 + 0.25 * Math.sin(4 * x + 1) * Math.cos(3 * y) + 0.2 * Math.sin(5 * z + 2 * x);
    return [1.5 * radius * x, radius * y, 0.8 * radius * z];
  });
  return points.filter(keep);
}

export const SETS: Record<string, ShapeData | Point[]> = {
  'first scan': pebble(4000, ([x]) => x < 0.9).map(([x, y, z]) => [
    ...turned([x + 1, z], 2),
    1 - y,
  ]),
  'second scan': pebble(5000, ([x]) => x > -0.8),
  ...SHAPES,
};
