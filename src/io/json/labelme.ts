// LabelMe's annotations of one image.
import { PointSet, type Points } from '../../geometry/point-set.js';
import { Shape } from '../../geometry/shape.js';
import { expected } from '../../support/errors.js';
import { checkLimit } from '../../support/limits.js';
import { isRecord } from '../../support/options.js';
import type { Item, ReadOptions } from '../format.js';
import { fieldOf, nameOf } from './values.js';

const CIRCLE_POINTS = 180;

/** A rectangle is given by two corners, and a circle by its centre and a point on it. */
function shapeOf(kind: string, points: PointSet): Shape {
  const [x, y, u, v] = points.data;
  const outline = (ring: Points, closed = true): Shape =>
    Shape.fromOutline(ring, { closed, frame: 'image' });
  if (kind === 'line' || kind === 'linestrip') return outline(points, false);
  if (kind === 'polygon' || (/rectangle$/.test(kind) && points.count === 4)) return outline(points);
  if (kind === 'rectangle')
    return outline({ dimension: 2, data: Float64Array.of(x, y, u, y, u, v, x, v) });
  if (kind !== 'circle') throw expected('DEGENERATE', 'a polygon, rectangle, circle or line', kind);
  const radius = Math.hypot(u - x, v - y);
  const angles = Array.from(
    { length: CIRCLE_POINTS },
    (_, step) => (2 * Math.PI * step) / CIRCLE_POINTS,
  );
  return outline(
    angles.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]),
  );
}

/** Undefined if this is not LabelMe's. */
export function labelMeItems(json: unknown, options: ReadOptions): Item[] | undefined {
  if (!isRecord(json) || !Array.isArray(json.shapes)) return undefined;
  if (!('imagePath' in json) && !fieldOf(json.shapes[0], 'shape_type')) return undefined;
  return json.shapes.map((record) => ({
    label: nameOf(fieldOf(record, 'label')),
    shape: () => {
      const points = PointSet.from(fieldOf(record, 'points') as Points);
      checkLimit('points', points.count, options);
      return shapeOf(nameOf(fieldOf(record, 'shape_type')) ?? 'polygon', points);
    },
  }));
}
