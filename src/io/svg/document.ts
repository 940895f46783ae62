// An SVG file: its elements, and pictures of any part of it.
import { DomUtils, parseDocument } from 'htmlparser2';
import type { Picture } from '../../raster/picture.js';
import { ShapefitError } from '../../support/errors.js';
import type { Input } from '../format.js';
import { readPicture } from '../formats/image.js';
import { decodeText } from '../text/decode.js';

export type Element = NonNullable<ReturnType<typeof DomUtils.findOne>>;
/** x, y, width and height, in the root's user units. */
export type View = number[];

const PIXELS: Record<string, number> = {
  px: 1,
  '': 1,
  pt: 96 / 72,
  pc: 16,
  mm: 96 / 25.4,
  cm: 96 / 2.54,
  in: 96,
  em: 16,
};

/** NaN for a percentage or a missing value. */
export function lengthOf(value = ''): number {
  const [, amount, unit] = /^\s*([-+.\de]*\d)\s*([a-z]*)\s*$/i.exec(value) ?? [];
  return Number(amount) * PIXELS[unit?.toLowerCase()];
}

export class SvgDocument {
  readonly root: Element;
  readonly #text: string;
  readonly #input: Input;

  private constructor(root: Element, text: string, input: Input) {
    this.root = root;
    this.#text = text;
    this.#input = input;
  }

  static async parse(input: Input): Promise<SvgDocument> {
    const text = decodeText(input.bytes).trimStart();
    const { children } = parseDocument(text, { xmlMode: true, withStartIndices: true });
    const root = DomUtils.findOne(({ name }) => /(^|:)svg$/.test(name), children, false);
    if (!root) throw new ShapefitError('MALFORMED_FILE', 'expected an svg element at the top');
    const document = new SvgDocument(root, text, input);
    await document.paint([0, 0, 1, 1], 1); // the renderer's parser is the strict one
    return document;
  }

  /** What a viewer shows, if the file says. */
  get page(): View | undefined {
    const { viewBox, width, height } = this.root.attribs;
    const view = viewBox
      ?.trim()
      .split(/[\s,]+/)
      .map(Number) ?? [0, 0, lengthOf(width), lengthOf(height)];
    return view.length === 4 && view.every(Number.isFinite) && view[2] > 0 && view[3] > 0
      ? view
      : undefined;
  }

  /**
   * `view` at `scale` pixels a unit. From bytes the renderer has no base address, and so opens
   * nothing that the file refers to.
   */
  paint(view: View, scale: number): Promise<Picture> {
    const start = this.root.startIndex ?? 0;
    const [tag] = /^(?:[^>"']|"[^"]*"|'[^']*')*/.exec(this.#text.slice(start, start + 50_000)) ?? [
      '',
    ];
    const [width, height] = [view[2], view[3]].map((side) =>
      Math.max(1, Math.floor(side * scale + 1e-6)),
    );
    const page = this.page ?? view;
    const sizes = /\s(width|height|viewBox|preserveAspectRatio|x|y)\s*=\s*("[^"]*"|'[^']*')/g;
    // The drawing keeps its own page, inside another that looks at a part of it.
    const inner = tag
      .replace(sizes, '')
      .replace(
        /^<\S+?(?=[\s/]|$)/,
        `$& x="${page[0]}" y="${page[1]}" width="${page[2]}" height="${page[3]}" viewBox="${page.join(' ')}"`,
      );
    const outer = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${view[0]} ${view[1]} ${width / scale} ${height / scale}">`;
    const prologue = this.#text.slice(0, start).replace(/^<\?xml[^>]*>/, '');
    const bytes = Buffer.from(
      `${prologue}${outer}${inner}${this.#text.slice(start + tag.length)}</svg>`,
    );
    return readPicture({ ...this.#input, bytes });
  }
}
