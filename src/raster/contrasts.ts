import type { Picture } from './picture.js';
import { fillRun, RunFinder } from './runs.js';

/** One pass over a picture, which measures each pixel's contrast with one of them. */
export class Contrasts {
  greatest = 0;
  /** Whether any value that was written lies between the ends. */
  shaded = false;
  readonly #picture: Picture;
  readonly #runs: RunFinder;
  readonly #reference: number[];

  constructor(picture: Picture, reference: number) {
    const { data, channels } = picture;
    this.#picture = picture;
    this.#runs = new RunFinder(data, channels);
    this.#reference = [0, 1, 2].map(
      (channel) => data[reference * channels + (channels < 3 ? 0 : channel)],
    );
  }

  /** Writes a row's contrasts times `scale`, unless that is 0. */
  row(y: number, scale: number, values: Uint8Array, start: number): void {
    const { width, channels, data } = this.#picture;
    const [red, green, blue] = this.#reference;
    const [first, step, runs] = [y * width, Number(channels > 2), this.#runs];
    let { greatest, shaded } = this;
    for (let pixel = first, next = 0; pixel < first + width; pixel = next) {
      const at = pixel * channels;
      const contrast = larger(
        larger(Math.abs(data[at] - red), Math.abs(data[at + step] - green)),
        Math.abs(data[at + 2 * step] - blue),
      );
      if (contrast > greatest) greatest = contrast;
      next = runs.skip(pixel, first + width);
      if (!scale) continue;
      const value = Math.min(contrast * scale + 0.5, 255) | 0;
      if (next === pixel + 1) values[start + pixel - first] = value;
      else if (value) fillRun(values, value, start + pixel - first, start + next - first);
      if (!shaded && value && value < 255) shaded = true;
    }
    this.greatest = greatest;
    this.shaded = shaded;
  }
}

/** With no branch, which noise would make the processor guess wrong. */
const larger = (a: number, b: number): number => (a + b + Math.abs(a - b)) / 2;
