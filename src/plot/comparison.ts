import type { Shape } from '../geometry/shape.js';
import type { Comparison } from '../recognition/matcher.js';
import type { Transform } from '../transform/transform.js';
import { type Area, drawableRings, drawRings, panel, viewOf } from './panel.js';
import { element, FIXED, INK, MOVING, page, pathData, shortened, text } from './svg.js';

const SIDE = 260;
const GAP = 16;
const TOP = 66;

const areaAt = (column: number, span = 1): Area => ({
  x: GAP + column * (SIDE + GAP),
  y: TOP,
  width: span * (SIDE + GAP) - GAP,
  height: SIDE,
});

/** Both outlines with their matches, then the overlay after each fit. */
export function plotComparison(query: Shape, template: Shape, comparison: Comparison): string {
  const { distance, mirrored, matches, transform } = comparison;
  const [moving, fixed] = [drawableRings(query), drawableRings(template)];
  const left = viewOf(moving, areaAt(0), query.frame);
  const right = viewOf(fixed, areaAt(1), template.frame);
  const every = Math.ceil(matches.length / 45);
  const lines = matches
    .filter((_, index) => index % every === 0)
    .map(({ from, to, weight }) =>
      element('path', {
        d: pathData([[left(from), right(to)]], false),
        stroke: INK,
        'stroke-width': 0.7,
        'stroke-opacity': 0.08 + 0.4 * weight,
      }),
    );
  const sideBySide = panel(
    areaAt(0, 2),
    'Matches (faint where the fit disagrees)',
    drawRings(moving, query.closed, left, MOVING) +
      drawRings(fixed, template.closed, right, FIXED) +
      lines.join(''),
  );

  const stages: [string, Transform][] = [['After the affine fit', transform.affine]];
  if (!transform.matrix) stages.push(['After the thin-plate fit', transform]);
  const moved = stages.map(([, stage]) => moving.map((ring) => stage.apply(ring)));
  const overlays = stages.map(([caption], stage) => {
    const area = areaAt(2 + stage);
    const view = viewOf([...fixed, ...moved.flat()], area, template.frame);
    const body =
      drawRings(fixed, template.closed, view, FIXED) +
      drawRings(moved[stage], query.closed, view, MOVING);
    return panel(area, caption, body);
  });

  const names =
    text(areaAt(0).x, TOP - 10, shortened(query.name ?? 'query', 32), { fill: MOVING }) +
    text(areaAt(1).x, TOP - 10, shortened(template.name ?? 'template', 32), { fill: FIXED });
  return page(
    areaAt(2 + stages.length).x,
    TOP + SIDE + 32,
    `Distance ${distance.toFixed(4)}${mirrored ? ', mirrored' : ''}`,
    names + sideBySide + overlays.join(''),
  );
}
