// Moves a picture by a transform: each new pixel looks up where it came from.
import { boundingBox, PointSet, type TypedArray } from '../geometry/point-set.js';
import { checkPicture, type Mask } from '../raster/mask.js';
import type { Picture } from '../raster/picture.js';
import { expected, ShapefitError } from '../support/errors.js';
import { checkLimit, type LimitOptions } from '../support/limits.js';
import { COUNT, flagOption, numberOption } from '../support/options.js';
import { type Steps, Task, type TaskOptions } from '../support/task.js';
import { Transform } from './transform.js';

export interface ImageOptions extends TaskOptions, LimitOptions {
  /** By default, the result reaches from the origin to the moved picture's far corner. */
  width?: number;
  height?: number;
  /** Takes the nearest pixel and does not blend, as a label image needs. */
  nearest?: boolean;
}

/** A warp is solved every so many pixels, and is as good as linear in between. */
const STEP = 4;

/** Where each point comes from. Nowhere, if the warp folds there. */
function sourcesOf(back: Transform, data: Float64Array): Float64Array {
  try {
    return back.apply({ dimension: 2, data }).data;
  } catch (error) {
    if (!(error instanceof ShapefitError) || error.code !== 'DEGENERATE') throw error;
    const sources = new Float64Array(data.length).fill(Number.NaN);
    for (let at = 0; data.length > 2 && at < data.length; at += 2)
      sources.set(sourcesOf(back, data.subarray(at, at + 2)), at);
    return sources;
  }
}

/** Fills row `y` from the places that its nodes come from. */
function fillRow(
  from: Picture,
  to: Picture,
  y: number,
  line: Float64Array,
  nearest: boolean,
): void {
  const { width, height, channels, data } = from;
  const out = to.data;
  const rounds = !(data instanceof Float32Array || data instanceof Float64Array);
  for (let x = 0, at = y * to.width * channels; x < to.width; x++) {
    const node = 2 * ((x / STEP) | 0);
    const share = (x % STEP) * (1 / STEP);
    let u = line[node] + share * (line[node + 2] - line[node]);
    let v = line[node + 1] + share * (line[node + 3] - line[node + 1]);
    if (nearest || !(u >= 0 && v >= 0 && u <= width - 1 && v <= height - 1)) {
      // Outside the picture, the first pixel stands for the background.
      const inside = u >= -0.5 && v >= -0.5 && u <= width - 0.5 && v <= height - 0.5;
      u = inside ? Math.min(nearest ? (u + 0.5) | 0 : Math.max(u, 0), width - 1) : 0;
      v = inside ? Math.min(nearest ? (v + 0.5) | 0 : Math.max(v, 0), height - 1) : 0;
    }
    const a = u - (u | 0);
    const b = v - (v | 0);
    const right = a > 0 ? channels : 0;
    const down = b > 0 ? width * channels : 0;
    const first = ((v | 0) * width + (u | 0)) * channels;
    for (let pixel = first; pixel < first + channels; pixel++) {
      // With no weights of 0, an infinite depth stays infinite.
      const above = right ? (1 - a) * data[pixel] + a * data[pixel + right] : data[pixel];
      const below = right
        ? (1 - a) * data[pixel + down] + a * data[pixel + down + right]
        : data[pixel + down];
      const value = down ? (1 - b) * above + b * below : above;
      out[at++] = rounds ? Math.floor(value + 0.5) : value;
    }
  }
}

function blend(above: Float64Array, below: Float64Array, share: number, into: Float64Array): void {
  for (let at = 0; at < into.length; at++) into[at] = above[at] + share * (below[at] - above[at]);
}

function* resample(from: Picture, to: Picture, back: Transform, nearest: boolean): Steps<void> {
  const line = new Float64Array(2 * (Math.ceil(to.width / STEP) + 1));
  const sourcesAt = (y: number): Float64Array =>
    sourcesOf(
      back,
      line.map((_, at) => (at % 2 ? y : (at / 2) * STEP)),
    );
  let below = sourcesAt(0);
  for (let top = 0; top < to.height; top += STEP) {
    const above = below;
    below = sourcesAt(top + STEP);
    for (let y = top; y < Math.min(top + STEP, to.height); y++) {
      blend(above, below, (y - top) / STEP, line);
      fillRow(from, to, y, line, nearest);
    }
    yield;
  }
}

function farCorner({ width, height }: Picture, transform: Transform): number[] {
  const grid = Array.from({ length: 81 }, (_, at) => [
    ((at % 9) / 8) * width - 0.5,
    (Math.floor(at / 9) / 8) * height - 0.5,
  ]);
  const { high } = boundingBox([transform.apply(PointSet.from(grid))]);
  if (high.every((side) => side >= 0)) return high;
  throw new ShapefitError(
    'DEGENERATE',
    'the transform moves the whole picture to negative coordinates',
  );
}

/** `image` has 1 to 4 values a pixel, row by row, as a mask or a canvas's ImageData does. */
export async function transformImage(
  image: Mask,
  transform: Transform,
  options: ImageOptions = {},
): Promise<Picture> {
  const task = new Task(options);
  const from = checkPicture(image);
  const { channels } = from;
  const forth = Transform.fromJSON(transform);
  if (forth.dimension !== 2)
    throw expected('INVALID_ARGUMENT', 'a 2-D transform for an image', forth.dimension);
  const [width, height] = (['width', 'height'] as const).map(
    (side, axis) =>
      numberOption(side, options[side], undefined, COUNT) ??
      Math.floor(farCorner(from, forth)[axis] + 1e-9) + 1,
  );
  checkLimit('pixels', width * height, options);
  const Values = (Buffer.isBuffer(from.data) ? Uint8Array : from.data.constructor) as new (
    length: number,
  ) => TypedArray;
  const to = { width, height, channels, data: new Values(width * height * channels) };
  await task.run(
    resample(from, to, forth.inverse(), flagOption('nearest', options.nearest, false)),
  );
  task.report(1, 1);
  return to;
}
