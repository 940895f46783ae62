// Moves a picture by a transform: each new pixel looks up where it came from.
import { boundingBox, isNumberList, PointSet, type TypedArray } from '../geometry/point-set.js';
import type { Picture } from '../raster/picture.js';
import { expected, ShapefitError } from '../support/errors.js';
import { checkLimit, type LimitOptions } from '../support/limits.js';
import { COUNT, flagOption, isRecord, numberOption } from '../support/options.js';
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

/** Where each node of one row of the grid comes from. Nowhere, if the warp folds there. */
function sourcesOf(back: Transform, y: number, nodes: number): Float64Array {
  const row = Array.from({ length: nodes }, (_, node) => [node * STEP, y]);
  const solved = (points: number[][]): number[] => {
    try {
      return [...back.apply(points).data];
    } catch (error) {
      if (!(error instanceof ShapefitError) || error.code !== 'DEGENERATE') throw error;
      return points.length > 1
        ? points.flatMap((point) => solved([point]))
        : [Number.NaN, Number.NaN];
    }
  };
  return new Float64Array(solved(row));
}

function* resample(from: Picture, to: Picture, back: Transform, nearest: boolean): Steps<void> {
  const { channels, data } = from;
  const rounds = !(data instanceof Float32Array || data instanceof Float64Array);
  const copyPixel = (x: number, y: number, at: number): void => {
    // Outside the picture, the first pixel stands for the background.
    const inside = x >= -0.5 && y >= -0.5 && x <= from.width - 0.5 && y <= from.height - 0.5;
    const u = inside ? Math.min(Math.max(nearest ? Math.round(x) : x, 0), from.width - 1) : 0;
    const v = inside ? Math.min(Math.max(nearest ? Math.round(y) : y, 0), from.height - 1) : 0;
    const [a, b] = [u % 1, v % 1];
    const first = (Math.floor(v) * from.width + Math.floor(u)) * channels;
    const [right, down] = [a && channels, b && from.width * channels];
    for (let pixel = first; pixel < first + channels; pixel++) {
      const value =
        (1 - b) * ((1 - a) * data[pixel] + a * data[pixel + right]) +
        b * ((1 - a) * data[pixel + down] + a * data[pixel + down + right]);
      to.data[at + pixel - first] = rounds ? Math.round(value) : value;
    }
  };
  const fillRow = (y: number, above: Float64Array, below: Float64Array): void => {
    const line = above.map((value, at) => value + ((y % STEP) / STEP) * (below[at] - value));
    for (let x = 0; x < to.width; x++) {
      const [node, share] = [2 * Math.floor(x / STEP), (x % STEP) / STEP];
      copyPixel(
        line[node] + share * (line[node + 2] - line[node]),
        line[node + 1] + share * (line[node + 3] - line[node + 1]),
        (y * to.width + x) * channels,
      );
    }
  };
  const nodes = Math.ceil(to.width / STEP) + 1;
  let below = sourcesOf(back, 0, nodes);
  for (let top = 0; top < to.height; top += STEP) {
    const above = below;
    below = sourcesOf(back, top + STEP, nodes);
    for (let y = top; y < Math.min(top + STEP, to.height); y++) fillRow(y, above, below);
    yield;
  }
}

function farCorner({ width, height }: Picture, transform: Transform): number[] {
  const grid = Array.from({ length: 81 }, (_, at) => [
    ((at % 9) / 8) * (width - 1),
    (Math.floor(at / 9) / 8) * (height - 1),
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
  image: { width: number; height: number; data: TypedArray },
  transform: Transform,
  options: ImageOptions = {},
): Promise<Picture> {
  const task = new Task(options);
  const channels =
    isRecord(image) && isNumberList(image.data)
      ? image.data.length / (image.width * image.height)
      : 0;
  if (
    ![1, 2, 3, 4].includes(channels) ||
    !Number.isInteger(image.width) ||
    !Number.isInteger(image.height) ||
    image.width < 1
  ) {
    throw expected(
      'INVALID_ARGUMENT',
      'an image as { width, height, data }, with 1 to 4 values a pixel',
      image,
    );
  }
  const forth = Transform.fromJSON(transform);
  if (forth.dimension !== 2)
    throw expected('INVALID_ARGUMENT', 'a 2-D transform for an image', forth.dimension);
  const from = { width: image.width, height: image.height, channels, data: image.data };
  const [width, height] = (['width', 'height'] as const).map(
    (side, axis) =>
      numberOption(side, options[side], undefined, COUNT) ??
      Math.round(farCorner(from, forth)[axis]) + 1,
  );
  checkLimit('pixels', width * height, options);
  const Values = (Buffer.isBuffer(image.data) ? Uint8Array : image.data.constructor) as new (
    length: number,
  ) => TypedArray;
  const to = { width, height, channels, data: new Values(width * height * channels) };
  await task.run(
    resample(from, to, forth.inverse(), flagOption('nearest', options.nearest, false)),
  );
  task.report(1, 1);
  return to;
}
