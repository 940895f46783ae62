// Finds the object in a picture: by its alpha where it has one, else by its contrast with the
// background, whether that is darker, lighter or only of another colour.
import type { TypedArray } from '../geometry/point-set.js';
import { ShapefitError } from '../support/errors.js';
import type { Steps } from '../support/task.js';
import { Field } from './field.js';
import { insideFrame } from './frame.js';
import { chooseLevel } from './level.js';

export interface Picture {
  width: number;
  height: number;
  /** Grey, grey and alpha, RGB, or RGBA. */
  channels: number;
  data: TypedArray;
}

export const BACKGROUNDS = ['dark', 'light'] as const;
export type Background = (typeof BACKGROUNDS)[number];

/** With fewer clear pixels than this, alpha is an accident such as rounded corners. */
const MIN_CLEAR_SHARE = 0.02;

function borderPixels({ width, height }: Picture): number[] {
  const pixels: number[] = [];
  for (let x = 0; x < width; x++) pixels.push(x, (height - 1) * width + x);
  for (let y = 1; y < height - 1; y++) pixels.push(y * width, y * width + width - 1);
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

function medianPixel(picture: Picture, pixels: number[]): number {
  const brightness = (pixel: number): number => brightnessOf(picture, pixel);
  const median = Float64Array.from(pixels.map(brightness)).sort()[pixels.length >> 1];
  return pixels.find((pixel) => brightness(pixel) === median) ?? pixels[0];
}

function* greatestContrast(picture: Picture, field: Field, reference: number): Steps<number> {
  let greatest = 0;
  yield* field.eachRow((y) => {
    let found = greatest;
    for (let pixel = y * picture.width, end = pixel + picture.width; pixel < end; pixel++) {
      const contrast = contrastOf(picture, pixel, reference);
      if (contrast > found) found = contrast;
    }
    greatest = found;
  });
  return greatest;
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
  const { values } = field;
  yield* field.eachRow((y, start) => {
    for (let x = 0, pixel = y * picture.width; x < picture.width; x++, pixel++) {
      const value = contrastOf(picture, pixel, background) * scale + 0.5;
      values[start + x] = Math.min(value, 255);
    }
  });
  const contrasts = Float64Array.from(
    around.map((pixel) => contrastOf(picture, pixel, background)),
  );
  const noise = scale * contrasts.sort()[Math.floor(0.9 * contrasts.length)];
  yield* chooseLevel(field, noise);
  if (noise > field.level) {
    throw new ShapefitError(
      'DEGENERATE',
      'expected an object on a plain background, but the image is blank or its border is not plain',
    );
  }
}

/** Returns false if the shape is not in the alpha channel. */
function* fillFromAlpha({ width, height, channels, data }: Picture, field: Field): Steps<boolean> {
  const alpha = (x: number, y: number): number => data[(y * width + x + 1) * channels - 1];
  let opaque = 0;
  yield* field.eachRow((y) => {
    for (let x = 0; x < width; x++) opaque = Math.max(opaque, alpha(x, y));
  });
  if (!opaque) return false;
  let clear = 0;
  yield* field.eachRow((y, start) => {
    for (let x = 0; x < width; x++) {
      field.values[start + x] = (alpha(x, y) * 255) / opaque;
      if (2 * alpha(x, y) < opaque) clear++;
    }
  });
  if (clear < MIN_CLEAR_SHARE * width * height) return false;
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
