import { isNumberList, type TypedArray } from '../geometry/point-set.js';
import { expected } from '../support/errors.js';
import { isRecord } from '../support/options.js';
import type { Steps } from '../support/task.js';
import { Field } from './field.js';
import { chooseLevel } from './level.js';
import { pictureField } from './picture.js';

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
  const { width, height, data } = mask;
  if (channels === 4) {
    return yield* pictureField({
      width,
      height,
      channels,
      data: Array.isArray(data) ? new Float64Array(data) : data,
    });
  }

  let [least, greatest, whole] = [0, 0, true];
  let [between, flat] = [0, 0];
  for (let at = 0; at < data.length; at++) {
    const value = Number(data[at]);
    if (!Number.isFinite(value)) throw expected('INVALID_ARGUMENT', 'finite mask values', data[at]);
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
    whole &&= Number.isInteger(value);
    if (value <= 0 || value >= 255) continue;
    between++;
    if (value === data[at - 1] && value === data[at - width]) flat++;
  }
  // Fractions are coverage, and so are bytes with a fringe below 255. Other whole numbers are labels.
  const soft = !whole || (greatest === 255 && flat < between / 3);
  const scores = !whole && least < -0.1 * Math.min(greatest, 1); // such as logits, which turn at 0
  const field = new Field(width, height);
  yield* field.eachRow((y, start) => {
    for (let x = 0; x < width; x++) {
      const value = Number(data[y * width + x]);
      if (scores) field.values[start + x] = (value > 0 ? 128 : 127.9) + 127 * Math.tanh(value / 4);
      else if (value > 0) field.values[start + x] = soft ? (value * 255) / greatest : 255;
    }
  });
  if (soft && whole) yield* chooseLevel(field, 0);
  return field;
}
