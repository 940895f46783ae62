// Silhouettes are long runs of equal pixels, which can be passed several words at a time.
import type { TypedArray } from '../geometry/point-set.js';
import type { Steps } from '../support/task.js';
import type { Field } from './field.js';
import type { Picture } from './picture.js';

export class RunFinder {
  readonly #bytes: Uint8Array;
  readonly #words: Int32Array;
  readonly #offset: number;
  readonly #size: number;
  /** Equal pixels repeat after this many words. */
  readonly #period: number;

  constructor({ buffer, byteOffset, byteLength, BYTES_PER_ELEMENT }: TypedArray, channels = 1) {
    this.#offset = byteOffset % 4;
    const start = byteOffset - this.#offset;
    this.#bytes = new Uint8Array(buffer, start, this.#offset + byteLength);
    this.#words = new Int32Array(buffer, start, Math.floor(this.#bytes.length / 4));
    this.#size = channels * BYTES_PER_ELEMENT;
    this.#period = this.#size / [4, 1, 2, 1][this.#size % 4];
  }

  /** As `end`, but a short run may be cut after one pixel. In noise that saves guessing wrong. */
  skip(pixel: number, limit: number): number {
    const word = (this.#offset + pixel * this.#size) >>> 2;
    const next = word + this.#period;
    const words = this.#words;
    const repeats =
      next + 1 < words.length &&
      !((words[word] ^ words[next]) | (words[word + 1] ^ words[next + 1]));
    return repeats ? this.end(pixel, limit) : pixel + 1;
  }

  /** The first pixel after `pixel` that differs from it, or `limit`. */
  end(pixel: number, limit: number): number {
    const bytes = this.#bytes;
    const words = this.#words;
    const size = this.#size;
    const period = this.#period;
    const end = this.#offset + limit * size;
    let at = this.#offset + (pixel + 1) * size;
    const aligned = ((at + 3) >>> 2) + period;
    while (at < end && at < 4 * aligned && bytes[at] === bytes[at - size]) at++;
    if (at === 4 * aligned) {
      let word = aligned;
      const last = (end >>> 2) - 4;
      const value = words[word - 1];
      while (
        period === 1 &&
        word <= last &&
        !(
          (words[word] ^ value) |
          (words[word + 1] ^ value) |
          (words[word + 2] ^ value) |
          (words[word + 3] ^ value)
        )
      )
        word += 4;
      while (word < last + 4 && words[word] === words[word - period]) word++;
      for (at = 4 * word; at < end && bytes[at] === bytes[at - size]; ) at++;
    }
    return size === 1 ? at - this.#offset : Math.floor((at - this.#offset) / size);
  }
}

/** As `fill`, whose call costs more than a few stores do. */
export function fillRun(values: Uint8Array, value: number, start: number, end: number): void {
  if (end - start > 24) values.fill(value, start, end);
  else for (let at = start; at < end; at++) values[at] = value;
}

/** Calls `visit` with the first of each stretch of equal pixels, and the stretch's place in the field. */
export function eachRun(
  { width, channels, data }: Pick<Picture, 'width' | 'channels' | 'data'>,
  field: Field,
  visit: (pixel: number, start: number, end: number) => void,
): Steps<void> {
  const runs = new RunFinder(data, channels);
  return field.eachRow((y, start) => {
    const first = y * width;
    for (let pixel = first; pixel < first + width; ) {
      const next = runs.skip(pixel, first + width);
      visit(pixel, start + pixel - first, start + next - first);
      pixel = next;
    }
  });
}
