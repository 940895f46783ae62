// Draws shapes inside a rectangle of the page.
import { Path } from '../geometry/path.js';
import { boundingBox, PointSet } from '../geometry/point-set.js';
import type { Frame, Shape } from '../geometry/shape.js';
import { element, MUTED, pathData, RULE, text } from './svg.js';

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type View = (point: number[]) => number[];

const MARGIN = 14;

/** Fits `sets` into an area without stretching them. Only an image's y runs down the page. */
export function viewOf(sets: PointSet[], area: Area, frame?: Frame): View {
  const { low, high } = boundingBox(sets);
  const [cx, cy] = low.map((value, axis) => (value + high[axis]) / 2);
  const shrink = frame === 'geographic' ? Math.cos((cy * Math.PI) / 180) : 1;
  const fit = Math.min(
    (area.width - 2 * MARGIN) / (shrink * (high[0] - low[0])),
    (area.height - 2 * MARGIN) / (high[1] - low[1]),
  );
  const scale = Number.isFinite(fit) ? fit : 1;
  const down = frame === 'image' ? scale : -scale;
  return ([x, y]) => [
    area.x + area.width / 2 + shrink * scale * (x - cx),
    area.y + area.height / 2 + down * (y - cy),
  ];
}

/** Rings with enough points to bend smoothly, and few enough to keep the file small. */
export function drawableRings({ rings, closed }: Shape): PointSet[] {
  const paths = rings.map((ring) => new Path(ring.data, closed)).filter((path) => path.length > 0);
  const length = paths.reduce((sum, path) => sum + path.length, 0);
  return paths.map(
    (path) => new PointSet(2, path.resample(8 + Math.ceil((700 * path.length) / length))),
  );
}

export function drawRings(rings: PointSet[], closed: boolean, view: View, colour: string): string {
  return element('path', {
    d: pathData(
      rings.map((ring) => ring.toArray().map(view)),
      closed,
    ),
    fill: closed ? colour : 'none',
    'fill-opacity': 0.12,
    'fill-rule': 'evenodd',
    stroke: colour,
    'stroke-width': 1.6,
    'stroke-linejoin': 'round',
  });
}

export function panel(area: Area, caption: string, body: string): string {
  return (
    element('rect', { ...area, rx: 6, fill: 'none', stroke: RULE }) +
    body +
    text(area.x + area.width / 2, area.y + area.height + 18, caption, {
      'text-anchor': 'middle',
      fill: MUTED,
    })
  );
}
