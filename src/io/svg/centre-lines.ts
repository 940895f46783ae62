// The geometry of an SVG's paths and basic shapes, and whether it is all only stroked.
import { DomUtils } from 'htmlparser2';
import svgpath from 'svgpath';
import { PointSet } from '../../geometry/point-set.js';
import { ShapefitError } from '../../support/errors.js';
import { checkLimit, type LimitOptions } from '../../support/limits.js';
import { type Element, lengthOf } from './document.js';
import { type Style, styler } from './style.js';

export interface Line {
  points: PointSet;
  closed: boolean;
}

export interface Drawing {
  lines: Line[];
  /** False if anything is filled, or is drawn by more than plain geometry. */
  onlyLines: boolean;
  thickest: number;
}

const UNDRAWN =
  /^(defs|symbol|clipPath|mask|marker|pattern|metadata|title|desc|style|script|filter|\w+Gradient|.*:.*)$/;
const CURVE_STEPS = 24;
const WHITE = /^(white|#fff(fff)?|rgb\((255|100%)(, ?(255|100%)){2}\))$/;
/** Copies of copies multiply, so beyond this many the drawing is left to the renderer. */
const MOST_COPIES = 10_000;

function pathData({ name, attribs }: Element): string | undefined {
  const [x, y, width, height, cx, cy] = ['x', 'y', 'width', 'height', 'cx', 'cy'].map((key) =>
    lengthOf(attribs[key] ?? '0'),
  );
  const rx = lengthOf(attribs.r ?? attribs.rx ?? attribs.ry ?? '0');
  const ry = lengthOf(attribs.r ?? attribs.ry ?? attribs.rx ?? '0');
  const [a, b] = [Math.min(rx, width / 2), Math.min(ry, height / 2)];
  const corner = (dx: number, dy: number): string => `a${a} ${b} 0 0 1 ${dx * a} ${dy * b}`;
  const [across, down] = [width - 2 * a, height - 2 * b];
  switch (name) {
    case 'path':
      return attribs.d ?? '';
    case 'line':
      return `M${['x1', 'y1', 'x2', 'y2'].map((key) => lengthOf(attribs[key] ?? '0')).join(' ')}`;
    case 'polyline':
    case 'polygon':
      return attribs.points ? `M${attribs.points}${name === 'polygon' ? 'Z' : ''}` : '';
    case 'circle':
    case 'ellipse':
      return `M${cx + rx} ${cy}a${rx} ${ry} 0 0 1 ${-2 * rx} 0a${rx} ${ry} 0 0 1 ${2 * rx} 0Z`;
    case 'rect':
      return `M${x + a} ${y}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}Z`;
    default:
      return undefined;
  }
}

/** De Casteljau's point on a Bézier curve, whose control points are interleaved. */
function bezier(controls: number[], share: number): number[] {
  if (controls.length === 2) return controls;
  return bezier(
    controls.slice(2).map((value, at) => controls[at] + share * (value - controls[at])),
    share,
  );
}

function flattened(path: ReturnType<typeof svgpath>): Line[] {
  const subpaths: number[][] = [];
  path
    .abs()
    .unarc()
    .unshort()
    .iterate(([command, ...rest], _, x, y) => {
      const values = rest as number[];
      if (command === 'M') subpaths.push([]);
      const line = subpaths[subpaths.length - 1];
      if (command === 'H') line.push(values[0], y);
      else if (command === 'V') line.push(x, values[0]);
      else if (command === 'Z') line.push(line[0], line[1]);
      else if (values.length === 2) line.push(...values);
      else
        for (let step = 1; step <= CURVE_STEPS; step++)
          line.push(...bezier([x, y, ...values], step / CURVE_STEPS));
    });
  return subpaths
    .filter((line) => line.length > 2)
    .map((line) => {
      const reach = line.reduce(
        (most, value, at) => Math.max(most, Math.abs(value - line[at % 2])),
        0,
      );
      const gap = Math.hypot(line[0] - line[line.length - 2], line[1] - line[line.length - 1]);
      return {
        points: PointSet.from({ dimension: 2, data: new Float64Array(line) }),
        closed: gap <= 1e-3 * reach,
      };
    });
}

export function centreLines(root: Element, options: LimitOptions): Drawing {
  const drawing: Drawing = { lines: [], onlyLines: true, thickest: 0 };
  const styleOf = styler(root);
  const ids = new Map(
    DomUtils.findAll(({ attribs }) => 'id' in attribs, [root]).map((element) => [
      `#${element.attribs.id}`,
      element,
    ]),
  );
  let copies = 0;
  const walk = (element: Element, inherited: Style, outer: string, depth: number): void => {
    checkLimit('nesting', depth, options);
    const style = styleOf(element, inherited);
    if (style.display === 'none' || (depth && UNDRAWN.test(element.name))) return;
    const transform = `${outer} ${element.attribs.transform ?? ''}`;
    if (!depth || /^(g|a|switch)$/.test(element.name)) {
      for (const child of element.children.filter((node) => 'attribs' in node))
        walk(child, style, transform, depth + 1);
      return;
    }
    const { href = element.attribs['xlink:href'], x = '0', y = '0' } = element.attribs;
    const original = element.name === 'use' && ids.get(href);
    if (original && original.name !== 'symbol' && depth < 16 && ++copies < MOST_COPIES) {
      walk(original, style, `${transform} translate(${lengthOf(x)} ${lengthOf(y)})`, depth + 1);
      return;
    }
    const isSheet = element.name === 'rect' && WHITE.test(style.fill) && style.stroke === 'none';
    if (isSheet && !drawing.lines.length) return;
    const data = pathData(element);
    const filled =
      !/^(none|transparent)$/.test(style.fill) &&
      Number(style['fill-opacity']) !== 0 &&
      element.name !== 'line';
    if (data === undefined || data.includes('NaN')) drawing.onlyLines = false;
    else if (style.visibility !== 'hidden' && (filled || style.stroke !== 'none')) {
      const path = svgpath(data).transform(transform);
      const { err } = path as { err?: string };
      if (err)
        throw new ShapefitError(
          'MALFORMED_FILE',
          `the ${element.name} at character ${element.startIndex} is damaged (${err})`,
        );
      for (const line of flattened(path)) drawing.lines.push(line);
      if (filled || style['clip-path'] || style.mask) drawing.onlyLines = false;
      const [unit] = flattened(svgpath('M0 0L1 0L0 1').transform(transform));
      const [x, y, a, b, c, d] = unit?.points.data ?? [];
      const scale = Math.sqrt(Math.abs((a - x) * (d - y) - (b - y) * (c - x)));
      if (style.stroke !== 'none')
        drawing.thickest = Math.max(drawing.thickest, scale * lengthOf(style['stroke-width']) || 0);
    }
  };
  walk(root, { fill: 'black', stroke: 'none', 'stroke-width': '1' }, '', 0);
  return drawing;
}
