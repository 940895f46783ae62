import { isNumberList, type TypedArray } from '../geometry/point-set.js';
import { expected } from '../support/errors.js';
import { isRecord } from '../support/options.js';
import type { Steps } from '../support/task.js';
import { Field } from './field.js';
import { chooseLevel } from './level.js';
import { pictureField } from './picture.js';
import { eachRun, fillRun } from './runs.js';

/** One value a pixel, row by row, or four as in a canvas's ImageData. */
export interface Mask {
  width: number;
  height: number;
  data: TypedArray;
}

function channelsOf(mask: Mask): number {
  if (!isRecord(mask) || !isNumberList(mask.data)) {
    throw expected('INVALID_ARGUMENT', 'a mask as { width, height, data }', mask);
  }
  for (const side of [mask.width, mask.height]) {
    if (Number.isInteger(side) && side > 0) continue;
    throw expected('INVALID_ARGUMENT', "a mask's width and height to be whole and positive", side);
  }
  const channels = mask.data.length / (mask.width * mask.height);
  if (channels === 1 || channels === 4) return channels;
  const what = `${mask.width} × ${mask.height} values in the mask, or four times as many`;
  throw expected('INVALID_ARGUMENT', what, mask.data.length);
}

export function* maskField(mask: Mask): Steps<Field> {
  const channels = channelsOf(mask);
  const { width, height } = mask;
  const data = Array.isArray(mask.data) ? Float64Array.from(mask.data, Number) : mask.data;
  const picture = { width, height, channels, data };
  if (channels === 4) return yield* pictureField(picture);

  const field = new Field(width, height);
  let [least, greatest, whole] = [0, 0, true];
  let [between, flat] = [0, 0];
  yield* eachRun(picture, field, (pixel, start, end) => {
    const value = Number(data[pixel]);
    if (!Number.isFinite(value))
      throw expected('INVALID_ARGUMENT', 'finite mask values', mask.data[pixel]);
    if (value < least) least = value;
    if (value > greatest) greatest = value;
    if (whole && !Number.isInteger(value)) whole = false;
    for (let at = pixel; whole && value > 0 && value < 255 && at < pixel + end - start; at++) {
      between++;
      if (value === data[at - 1] && value === data[at - width]) flat++;
    }
  });
  // Fractions are coverage, and so are bytes with a fringe below 255. Other whole numbers are labels.
  const soft = !whole || (greatest === 255 && flat < between / 3);
  const scores = !whole && least < -0.1 * Math.min(greatest, 1); // such as logits, which turn at 0
  yield* eachRun(picture, field, (pixel, start, end) => {
    const value = Number(data[pixel]);
    if (scores)
      fillRun(field.values, (value > 0 ? 128 : 127.9) + 127 * Math.tanh(value / 4), start, end);
    else if (value > 0) fillRun(field.values, soft ? (value * 255) / greatest : 255, start, end);
  });
  if (soft && whole) yield* chooseLevel(field, 0);
  return field;
}
