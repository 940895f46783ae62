// Splits an image into the regions that become one shape each.
import type { Steps } from '../support/task.js';
import { Field } from './field.js';
import type { Background, Picture } from './picture.js';

export interface Region {
  id: string;
  field(): Steps<Field>;
}

/** A separate object of fewer pixels than this is a speck. */
const LEAST_PIXELS = 12;

/** Pixels of one region, as runs of x, y and length. */
class Runs {
  readonly #runs: number[] = [];
  readonly #box = [Infinity, Infinity, 0, 0];
  pixels = 0;

  add(x: number, y: number, length: number): void {
    const box = this.#box;
    this.#runs.push(x, y, length);
    this.pixels += length;
    box[0] = Math.min(box[0], x);
    box[1] = Math.min(box[1], y);
    box[2] = Math.max(box[2], x + length);
    box[3] = Math.max(box[3], y + 1);
  }

  /** With a `source`, the edges keep its soft values. */
  *field(source?: Field): Steps<Field> {
    const [left, top, right, bottom] = this.#box;
    const field = new Field(right - left, bottom - top, [
      left + (source?.origin[0] ?? 0),
      top + (source?.origin[1] ?? 0),
    ]);
    if (source) {
      field.level = source.level;
      for (let y = -1; y <= field.height; y++) {
        for (let x = -1; x <= field.width; x++) {
          const value = source.values[source.index(left + x, top + y)];
          if (value < source.level) field.values[field.index(x, y)] = value;
        }
        if (y % 256 === 255) yield;
      }
    }
    for (let at = 0; at < this.#runs.length; at += 3) {
      const [x, y, length] = this.#runs.slice(at, at + 3);
      const start = field.index(x - left, y - top);
      if (source)
        field.values.set(
          source.values.subarray(source.index(x, y), source.index(x + length, y)),
          start,
        );
      else field.values.fill(255, start, start + length);
    }
    return field;
  }
}

/** The connected objects, in reading order of their first pixels. */
export function* separateObjects(field: Field): Steps<Region[]> {
  const { values, level, width } = field;
  const runs: { x: number; y: number; end: number; parent: number }[] = [];
  const root = (run: number): number => {
    let at = run;
    while (runs[at].parent !== at) at = runs[at].parent = runs[runs[at].parent].parent;
    return at;
  };
  let above = 0;
  yield* field.eachRow((y, start) => {
    for (let x = 0; x < width; x++) {
      if (values[start + x] < level) continue;
      const run = { x, y, end: x, parent: runs.length };
      while (values[start + x] > level) run.end = ++x;
      const own = runs.push(run) - 1;
      while (runs[above].y < y - 1 || (runs[above].y < y && runs[above].end < run.x)) above++;
      for (let other = above; runs[other].y < y && runs[other].x <= run.end; other++) {
        const [a, b] = [root(other), root(own)];
        runs[Math.max(a, b)].parent = Math.min(a, b);
      }
    }
  });
  const objects = new Map<number, Runs>();
  for (const [index, { x, y, end }] of runs.entries()) {
    const object = objects.get(root(index)) ?? new Runs();
    objects.set(root(index), object);
    object.add(x, y, end - x);
    if (index % 8192 === 0) yield;
  }
  return [...objects.values()]
    .filter(({ pixels }) => pixels >= LEAST_PIXELS)
    .map((object, at) => ({ id: `${at}`, field: () => object.field(field) }));
}

/** A region for each pixel value or colour but the background's, which is 0 unless it is `light`. */
export function* labelledRegions(
  { width, height, channels, data }: Picture,
  background?: Background,
): Steps<Region[]> {
  const valueAt = (pixel: number): number => {
    const at = pixel * channels;
    if (channels % 2 === 0 && data[at + channels - 1] === 0) return -1;
    return channels < 3 ? data[at] : (data[at] * 65_536 + data[at + 1]) * 65_536 + data[at + 2];
  };
  const labels = new Map<number, Runs>();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; ) {
      const [from, value] = [x, valueAt(y * width + x)];
      while (++x < width && valueAt(y * width + x) === value);
      const label = labels.get(value) ?? new Runs();
      labels.set(value, label);
      label.add(from, y, x - from);
    }
    if (y % 32 === 0) yield;
  }
  const sorted = [...labels].filter(([value]) => value >= 0).sort(([a], [b]) => a - b);
  const light = background === 'light' || (!background && !labels.has(0) && !labels.has(-1));
  const idOf = (value: number): string => {
    const parts = [2 ** 32, 65_536, 1].map((unit) => Math.floor(value / unit) % 65_536);
    if (channels < 3) return `${value}`;
    return new Set(parts).size === 1
      ? `${parts[0]}`
      : parts.map((part) => part.toString(16).padStart(2, '0')).join('');
  };
  return (light ? sorted.slice(0, -1) : sorted.filter(([value]) => value !== 0)).map(
    ([value, label]) => ({
      id: idOf(value),
      field: () => label.field(),
    }),
  );
}
