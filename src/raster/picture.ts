// Finds the object in a picture: by its alpha where it has one, else by its contrast with the
// background, whether that is darker, lighter or only of another colour.
import type { TypedArray } from '../geometry/point-set.js';
import { ShapefitError } from '../support/errors.js';
import type { Steps } from '../support/task.js';
import { Contrasts } from './contrasts.js';
import { Field } from './field.js';
import { insideFrame } from './frame.js';
import { chooseLevel } from './level.js';
import { eachRun, fillRun } from './runs.js';

export interface Picture {
  width: number;
  height: number;
  /** Grey, grey and alpha, RGB, or RGBA. */
  channels: number;
  data: TypedArray;
  /** The value of white, where a file says that it is not the array's greatest. */
  white?: number;
}

export const BACKGROUNDS = ['dark', 'light'] as const;
export type Background = (typeof BACKGROUNDS)[number];

/** With fewer clear pixels than this, alpha is an accident such as rounded corners. */
const MIN_CLEAR_SHARE = 0.02;

function borderPixels({ width, height }: Picture): number[] {
  const pixels: number[] = [];
  // Some hundreds of them tell as much as all do.
  const step = Math.ceil((width + height) / 200);
  for (let x = 0; x < width; x += step) pixels.push(x, (height - 1) * width + x);
  for (let y = 1; y < height - 1; y += step) pixels.push(y * width, y * width + width - 1);
  return pixels;
}

function contrastOf({ data, channels }: Picture, pixel: number, other: number): number {
  const a = pixel * channels;
  const b = other * channels;
  const first = Math.abs(data[a] - data[b]);
  if (channels < 3) return first;
  return Math.max(first, Math.abs(data[a + 1] - data[b + 1]), Math.abs(data[a + 2] - data[b + 2]));
}

function brightnessOf({ data, channels }: Picture, pixel: number): number {
  const at = pixel * channels;
  return channels < 3 ? data[at] : 3 * data[at] + 6 * data[at + 1] + data[at + 2];
}

/** The value below which `share` of them lie. Most borders need no sorting to find it. */
function quantile(values: number[], share: number): number {
  const [guess] = values;
  const rank = Math.floor(share * values.length);
  let [below, equal] = [0, 0];
  for (const value of values) {
    if (value < guess) below++;
    if (value === guess) equal++;
  }
  return below <= rank && rank < below + equal ? guess : new Float64Array(values).sort()[rank];
}

function medianPixel(picture: Picture, pixels: number[]): number {
  const brightness = pixels.map((pixel) => brightnessOf(picture, pixel));
  return pixels[brightness.indexOf(quantile(brightness, 0.5))] ?? pixels[0];
}

function* greatestContrast(picture: Picture, field: Field, reference: number): Steps<number> {
  const full = picture.data.BYTES_PER_ELEMENT === 1 ? 255 : Infinity;
  const contrasts = new Contrasts(picture, reference);
  const rows = field.eachRow((y, start) => contrasts.row(y, 0, field.values, start));
  while (contrasts.greatest < full && !rows.next().done) yield;
  return contrasts.greatest;
}

/**
 * The background is the border's main colour, unless the corners say otherwise: a closely cropped
 * object can take most of the border, but seldom most of the corners.
 */
function backgroundPixels(
  picture: Picture,
  border: number[],
  apart: number,
  side?: Background,
): number[] {
  const { width, height } = picture;
  const main = medianPixel(picture, border);
  const differs = (pixel: number): boolean => contrastOf(picture, pixel, main) > apart;
  if (side) {
    const other = border.find(differs) ?? picture.data.findIndex((_, pixel) => differs(pixel));
    const lighter = brightnessOf(picture, main) > brightnessOf(picture, Math.max(other, 0));
    if (other < 0 || lighter === (side === 'light'))
      return border.filter((pixel) => !differs(pixel));
    return [other, ...border.filter(differs)];
  }
  const corners = [0, width - 1, (height - 1) * width, height * width - 1];
  const outvoted = corners.filter(differs).length >= 3;
  return border.filter((pixel) => differs(pixel) === outvoted);
}

function* fillFromColour(picture: Picture, field: Field, side?: Background): Steps<void> {
  const border = borderPixels(picture);
  const range = yield* greatestContrast(picture, field, medianPixel(picture, border));
  const around = backgroundPixels(picture, border, range / 2, side);
  const background = medianPixel(picture, around);
  const scale = range ? 255 / range : 0;
  const contrasts = new Contrasts(picture, background);
  yield* field.eachRow((y, start) => contrasts.row(y, scale, field.values, start));
  const noise =
    scale *
    quantile(
      around.map((pixel) => contrastOf(picture, pixel, background)),
      0.9,
    );
  if (contrasts.shaded) yield* chooseLevel(field, noise);
  if (noise > field.level) {
    throw new ShapefitError(
      'DEGENERATE',
      'expected an object on a plain background, but the image is blank or its border is not plain',
    );
  }
}

/** Returns false if the shape is not in the alpha channel. */
function* fillFromAlpha(picture: Picture, field: Field): Steps<boolean> {
  const { width, height, channels, data } = picture;
  const alpha = (pixel: number): number => data[(pixel + 1) * channels - 1];
  let opaque = 0;
  yield* eachRun(picture, field, (pixel) => {
    opaque = Math.max(opaque, alpha(pixel));
  });
  if (!opaque) return false;
  let clear = 0;
  yield* eachRun(picture, field, (pixel, start, end) => {
    fillRun(field.values, (alpha(pixel) * 255) / opaque, start, end);
    if (2 * alpha(pixel) < opaque) clear += end - start;
  });
  if (clear < MIN_CLEAR_SHARE * width * height) {
    field.values.fill(0);
    return false;
  }
  yield* chooseLevel(field, 0);
  return true;
}

export function* pictureField(whole: Picture, side?: Background): Steps<Field> {
  const { inside: picture = whole, inset = 0 } = (side ? undefined : insideFrame(whole)) ?? {};
  const field = new Field(picture.width, picture.height, [inset, inset]);
  const hasAlpha = picture.channels % 2 === 0;
  if (!(hasAlpha && (yield* fillFromAlpha(picture, field))))
    yield* fillFromColour(picture, field, side);
  return field;
}
