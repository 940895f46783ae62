import type { Shape } from '../geometry/shape.js';
import { type Area, drawableRings, drawRings, panel, viewOf } from './panel.js';
import { FIXED, MOVING, page, shortened, text } from './svg.js';

export const MOST_DRAWN = 50;
const [SIDE, GAP, TOP, CAPTIONS, COLUMNS] = [160, 16, 46, 34, 5];

interface Found {
  name: string;
  label?: string;
  distance: number;
  shape?: Shape;
}

const areaAt = (column: number, row: number): Area => ({
  x: GAP + column * (SIDE + GAP),
  y: TOP + row * (SIDE + GAP + CAPTIONS),
  width: SIDE,
  height: SIDE,
});

function tile(
  area: Area,
  shape: Shape | undefined,
  colour: string,
  name: string,
  heading: string,
): string {
  const rings = shape ? drawableRings(shape) : [];
  const body = shape
    ? drawRings(rings, shape.closed, viewOf(rings, area, shape.frame), colour)
    : '';
  return (
    panel(area, shortened(name, 21), body) +
    text(area.x + SIDE / 2, area.y + SIDE + 35, heading, { 'text-anchor': 'middle' })
  );
}

/** The query, and to its right its nearest shapes in reading order. */
export function plotSearch(query: Shape, found: Found[]): string {
  const tiles = found.map(({ name, label, distance, shape }, at) =>
    tile(
      areaAt(1 + (at % COLUMNS), Math.floor(at / COLUMNS)),
      shape,
      FIXED,
      name,
      `${distance.toFixed(3)} ${shortened(label ?? '', 14)}`,
    ),
  );
  const corner = areaAt(
    1 + Math.max(Math.min(found.length, COLUMNS), 1),
    Math.ceil(found.length / COLUMNS) || 1,
  );
  return page(
    corner.x,
    corner.y,
    'Nearest shapes',
    tile(areaAt(0, 0), query, MOVING, query.name ?? '', 'query') + tiles.join(''),
  );
}
