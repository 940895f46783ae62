import { PointSet } from '../geometry/point-set.js';
import type { Frame } from '../geometry/shape.js';
import type { Registration } from '../registration/register.js';
import { type Area, panel, type View, viewOf } from './panel.js';
import { element, FIXED, MOVING, page, pathData, shortened, text } from './svg.js';

export interface Plotted {
  points: PointSet;
  name: string;
  frame?: Frame;
}

const SIDE = 300;
const GAP = 16;
const TOP = 66;
const MOST_DOTS = 3000;

function seenAlong(points: PointSet, axes: number[]): PointSet {
  return new PointSet(
    2,
    new Float64Array(points.toArray().flatMap((point) => axes.map((axis) => point[axis]))),
  );
}

function dots(points: PointSet, view: View, colour: string, size: number): string {
  return element('path', {
    d: pathData(
      points.toArray().map((point) => [view(point)]),
      true,
    ),
    stroke: colour,
    'stroke-width': size * (points.count > 500 ? 0.3 : 1),
    'stroke-linecap': 'round',
    'stroke-opacity': 0.75,
  });
}

/** Both sets before and after the fit. In 3-D, each from three sides. */
export function plotRegistration(
  moving: Plotted,
  fixed: Plotted,
  { transform, overlap, rmse, converged }: Registration,
): string {
  const views =
    fixed.points.dimension === 2
      ? [[0, 1]]
      : [
          [0, 1],
          [0, 2],
          [2, 1],
        ];
  const [before, target] = [moving.points.sample(MOST_DOTS), fixed.points.sample(MOST_DOTS)];
  const stages = Object.entries({ Before: before, After: transform.apply(before) });
  const columns = Math.max(views.length, 2);
  const panels = stages.flatMap(([stage, points], row) =>
    views.map((axes, column) => {
      const place = row * views.length + column;
      const area: Area = {
        x: GAP + (place % columns) * (SIDE + GAP),
        y: TOP + Math.floor(place / columns) * (SIDE + 32),
        width: SIDE,
        height: SIDE,
      };
      const [from, to] = [seenAlong(points, axes), seenAlong(target, axes)];
      const view = viewOf([from, to], area, fixed.frame);
      const caption =
        views.length > 1 ? `${stage}: ${axes.map((axis) => 'xyz'[axis]).join(', ')}` : stage;
      return panel(area, caption, dots(to, view, FIXED, 6) + dots(from, view, MOVING, 4));
    }),
  );
  const names =
    text(GAP, TOP - 10, shortened(moving.name, 36), { fill: MOVING }) +
    text(2 * GAP + SIDE, TOP - 10, shortened(fixed.name, 36), { fill: FIXED });
  const title = `${transform.kind}: overlap ${(100 * overlap).toFixed(0)}%, RMSE ${rmse?.toPrecision(3) ?? 'none'}${converged ? '' : ', not converged'}`;
  return page(
    GAP + columns * (SIDE + GAP),
    TOP + (panels.length / columns) * (SIDE + 32),
    title,
    names + panels.join(''),
  );
}
