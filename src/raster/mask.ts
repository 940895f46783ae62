import { isNumberList, type TypedArray } from '../geometry/point-set.js';
import { expected } from '../support/errors.js';
import { isRecord } from '../support/options.js';
import type { Steps } from '../support/task.js';
import { Field } from './field.js';
import { chooseLevel } from './level.js';
import { type Picture, pictureField } from './picture.js';
import { eachRun, fillRun } from './runs.js';

/** Row by row, one value a pixel; or up to four, as in a canvas's ImageData. */
export interface Mask {
  width: number;
  height: number;
  data: TypedArray;
}

/** A caller's pixels. Plain numbers and big integers become doubles. */
export function checkPicture(image: Mask): Picture {
  if (!isRecord(image) || !isNumberList(image.data)) {
    throw expected('INVALID_ARGUMENT', 'an image as { width, height, data }', image);
  }
  const { width, height, data } = image;
  for (const side of [width, height]) {
    if (Number.isInteger(side) && side > 0) continue;
    throw expected('INVALID_ARGUMENT', 'a width and a height that are whole and positive', side);
  }
  const channels = data.length / (width * height);
  if (![1, 2, 3, 4].includes(channels))
    throw expected(
      'INVALID_ARGUMENT',
      `${width} × ${height} values, or up to four times as many`,
      data.length,
    );
  const converts = Array.isArray(data) || typeof data[0] === 'bigint';
  return { width, height, channels, data: converts ? Float64Array.from(data, Number) : data };
}

interface Survey {
  least: number;
  greatest: number;
  /** Whether the values are whole numbers; and if so, whether they fade at the edges, unlike labels. */
  whole: boolean;
  soft: boolean;
}

function* survey(picture: Picture, field: Field): Steps<Survey> {
  const { width, data } = picture;
  let [least, greatest, whole] = [Infinity, -Infinity, true];
  let [between, flat, steps, ramps] = [0, 0, 0, 0];
  yield* eachRun(picture, field, (pixel, start, end) => {
    const value = data[pixel];
    if (!Number.isFinite(value)) throw expected('INVALID_ARGUMENT', 'finite mask values', value);
    if (value < least) least = value;
    if (value > greatest) greatest = value;
    if (whole && !Number.isInteger(value)) whole = false;
    if (!whole || !pixel) return;
    if (value !== data[pixel - 1]) steps++;
    if (pixel + 1 < data.length && (value - data[pixel - 1]) * (data[pixel + 1] - value) > 0)
      ramps++;
    for (let at = pixel; value > 0 && value < 255 && at < pixel + end - start; at++) {
      between++;
      if (value === data[at - 1] && value === data[at - width]) flat++;
    }
  });
  const soft = (greatest === 255 && flat < between / 3) || (greatest >= 50 && ramps > steps / 5);
  return { least, greatest, whole, soft };
}

/** From a mask's value to the field's. */
function strengthIn({ least, greatest, whole, soft }: Survey): (value: number) => number {
  // Scores of both signs, such as logits, turn at 0.
  if (!whole && least < -0.1 * Math.min(greatest, 1))
    return (value) => (value > 0 ? 128 : 127.9) + 127 * Math.tanh(value / 4);
  // Chances turn at a half. Interpolation may carry them a little past 1.
  if (!whole && greatest < 1.2) return (value) => Math.min(255 * value + 0.5, 255);
  const ground = least < greatest ? Math.max(least, 0) : 0;
  return soft || !whole
    ? (value) => (255 * (value - ground)) / (greatest - ground)
    : (value) => (value > ground ? 255 : 0);
}

export function* maskField(mask: Mask): Steps<Field> {
  const picture = checkPicture(mask);
  if (picture.channels > 1) return yield* pictureField(picture);
  const field = new Field(picture.width, picture.height);
  const found = yield* survey(picture, field);
  const strength = strengthIn(found);
  yield* eachRun(picture, field, (pixel, start, end) => {
    const value = strength(picture.data[pixel]);
    if (value >= 1) fillRun(field.values, value, start, end);
  });
  if (found.soft && found.whole) yield* chooseLevel(field, 0);
  return field;
}
