// Traces what an SVG paints, so that overlaps, fill rules, clips and strokes come out as they look.
import { mapPoints } from '../../geometry/matrix.js';
import { type Box, boundingBox } from '../../geometry/point-set.js';
import { Shape } from '../../geometry/shape.js';
import { ShapefitError } from '../../support/errors.js';
import type { Input, Item } from '../format.js';
import { itemsInPicture } from '../picture-items.js';
import type { SvgDocument, View } from './document.js';

const SIDE = 768;

async function itemsInView(
  document: SvgDocument,
  view: View,
  side: number,
  input: Input,
): Promise<Item[]> {
  const scale = side / Math.max(view[2], view[3]);
  if (!(scale > 1e-30 && scale < 1e30))
    throw new ShapefitError('DEGENERATE', 'the drawing has no usable size');
  // A pixel's centre is half a pixel in.
  const toUser = [
    [1 / scale, 0, view[0] + 0.5 / scale],
    [0, 1 / scale, view[1] + 0.5 / scale],
    [0, 0, 1],
  ];
  const items = await itemsInPicture(await document.paint(view, scale), input);
  return items.map(({ id, shape }) => ({
    id,
    shape: async () =>
      Shape.fromRings(
        (await shape()).rings.map((ring) => mapPoints(toUser, ring)),
        { frame: 'image' },
      ),
  }));
}

function around({ low, high }: Box, margin: number): View {
  const pad = margin + 0.04 * Math.max(high[0] - low[0], high[1] - low[1]);
  return [low[0] - pad, low[1] - pad, high[0] - low[0] + 2 * pad, high[1] - low[1] + 2 * pad];
}

/** The opaque rectangle that something is drawn on: the whole page, or a white part of it. */
async function sheetOf(document: SvgDocument, page: View): Promise<View | undefined> {
  const scale = 128 / Math.max(page[2], page[3]);
  const { data, width, height } = await document.paint(page, scale);
  const opaque = [...Array(width * height).keys()].filter((pixel) => data[4 * pixel + 3] === 255);
  const [first, last] = [opaque[0], opaque[opaque.length - 1]];
  const differs = (pixel: number): boolean =>
    [0, 1, 2].some((at) => data[4 * pixel + at] !== data[4 * first + at]);
  if (!opaque.some(differs)) return undefined;
  if (opaque.length === width * height) return page;
  const [left, top] = [first % width, Math.floor(first / width)];
  const [across, down] = [(last % width) + 1 - left, Math.floor(last / width) + 1 - top];
  const isWhite = data.subarray(4 * first, 4 * first + 3).every((value) => value > 240);
  if (!isWhite || opaque.length !== across * down) return undefined;
  return [page[0] + left / scale, page[1] + top / scale, across / scale, down / scale];
}

/** `drawn` is the box of the geometry, which stands in for a page where the file gives none. */
export async function paintedItems(
  document: SvgDocument,
  drawn: Box | undefined,
  margin: number,
  input: Input,
): Promise<Item[]> {
  const page = document.page ?? (drawn ? around(drawn, margin) : [0, 0, 1000, 1000]);
  // A drawing on a sheet of colour is read as a photograph is. Any other needs a clear margin.
  const sheet = await sheetOf(document, page);
  const limits = { low: page.slice(0, 2), high: [page[0] + page[2], page[1] + page[3]] };
  const view = sheet ?? around(limits, 0);
  if (input.options.split) return itemsInView(document, view, 4 * SIDE, input);
  const [whole] = await itemsInView(document, view, SIDE, input);
  const shape = await whole.shape();
  const close = around(boundingBox(shape.rings), Math.max(view[2], view[3]) / SIDE);
  const within = [0, 1].every(
    (axis) =>
      close[axis] >= view[axis] && close[axis] + close[axis + 2] <= view[axis] + view[axis + 2],
  );
  const small = Math.max(close[2], close[3]) < 0.6 * Math.max(view[2], view[3]);
  return small && (within || !sheet)
    ? itemsInView(document, close, SIDE, input)
    : [{ shape: () => shape }];
}
