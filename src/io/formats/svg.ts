// An SVG's shape is what it paints. A drawing of nothing but thin lines is those lines.
import { boundingBox, diagonal } from '../../geometry/point-set.js';
import { Shape } from '../../geometry/shape.js';
import type { Contents, Input } from '../format.js';
import { centreLines } from '../svg/centre-lines.js';
import { SvgDocument } from '../svg/document.js';
import { paintedItems } from '../svg/painted.js';

/** Of the drawing's diagonal. The strokes of icons are thicker, and are part of their shape. */
const THIN = 0.04;

export async function readShapes(input: Input): Promise<Contents> {
  const document = await SvgDocument.parse(input);
  const { lines, onlyLines, thickest } = centreLines(document.root, input.options);
  const rings = lines.map((line) => line.points);
  const box = rings.length ? boundingBox(rings) : undefined;
  const thin = box && (input.options.closed === false || thickest < THIN * diagonal(box));
  if (!onlyLines || !thin || input.options.split)
    return { items: await paintedItems(document, box, thickest, input) };
  const closed = lines.every((line) => line.closed);
  return { items: [{ shape: () => Shape.fromRings(rings, { closed, frame: 'image' }) }] };
}
