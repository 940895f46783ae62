// COCO annotations and results: one shape for each, from polygons or from run lengths.
import { PointSet } from '../../geometry/point-set.js';
import { contains } from '../../geometry/polygon.js';
import { Shape } from '../../geometry/shape.js';
import { Field } from '../../raster/field.js';
import { traceSilhouette } from '../../raster/trace.js';
import { expected, ShapefitError } from '../../support/errors.js';
import { checkLimit } from '../../support/limits.js';
import { isRecord } from '../../support/options.js';
import { finish } from '../../support/task.js';
import type { Item, ReadOptions } from '../format.js';
import { arrayOf, fieldOf, nameOf } from './values.js';

/** Five bits a character with a sixth for "more", signed; from the fourth, less the one two back. */
function unpackCounts(text: string): number[] {
  const counts: number[] = [];
  for (let at = 0; at < text.length; ) {
    let [value, unit, code] = [0, 1, 32];
    for (; code & 32; unit *= 32) {
      code = text.charCodeAt(at++) - 48;
      if (!(code >= 0 && code < 64))
        throw new ShapefitError('MALFORMED_FILE', `the run lengths are damaged at character ${at}`);
      value += (code & 31) * unit;
    }
    counts.push(
      value - (code & 16 ? unit : 0) + (counts.length > 2 ? counts[counts.length - 2] : 0),
    );
  }
  return counts;
}

const isCount = (value: unknown): value is number =>
  Number.isSafeInteger(value) && Number(value) >= 0;

/** Runs go down the columns, and begin with the background. Only the object's box is filled in. */
function fieldOfRuns({ size, counts }: Record<string, unknown>, options: ReadOptions): Field {
  const [height, width] = arrayOf(size, 'a height and a width');
  const runs = typeof counts === 'string' ? unpackCounts(counts) : arrayOf(counts, 'run lengths');
  if (!isCount(height) || !isCount(width) || !runs.every(isCount)) {
    throw new ShapefitError('MALFORMED_FILE', 'expected the size and the run lengths to be counts');
  }
  checkLimit('pixels', width * height, options);
  const total = runs.reduce((sum, run) => sum + run, 0);
  if (total !== width * height)
    throw expected('MALFORMED_FILE', `runs that cover ${width * height} pixels`, total);

  const spans: [x: number, top: number, bottom: number][] = [];
  let [top, bottom, at] = [height, 0, 0];
  for (const [index, run] of runs.entries()) {
    const end = at + run;
    while (index % 2 && at < end) {
      const [x, y] = [Math.floor(at / height), at % height];
      const length = Math.min(end - at, height - y);
      spans.push([x, y, y + length]);
      [top, bottom, at] = [Math.min(top, y), Math.max(bottom, y + length), at + length];
    }
    at = end;
  }
  if (!spans.length) throw new ShapefitError('DEGENERATE', 'the mask is empty');
  const left = spans[0][0];
  const field = new Field(spans[spans.length - 1][0] + 1 - left, bottom - top, [left, top]);
  for (const [x, from, to] of spans) {
    for (let y = from; y < to; y++) field.values[field.index(x - left, y - top)] = 255;
  }
  return field;
}

function shapeOf(segmentation: unknown, options: ReadOptions): Shape {
  if (isRecord(segmentation)) {
    return Shape.fromRings(finish(traceSilhouette(fieldOfRuns(segmentation, options))), {
      frame: 'image',
    });
  }
  if (!Array.isArray(segmentation) || !segmentation.flat().length) {
    throw new ShapefitError('DEGENERATE', 'the annotation has no segmentation');
  }
  const polygons = typeof segmentation[0] === 'number' ? [segmentation] : segmentation;
  const rings = polygons.map((polygon) =>
    PointSet.from({
      dimension: 2,
      data: arrayOf(polygon, 'coordinates').flat() as unknown as Float64Array,
    }),
  );
  // COCO means the union of its polygons, so one within another is no hole.
  const covered = ({ data }: PointSet): boolean =>
    rings.some(
      (outer) =>
        outer.data !== data &&
        data.every((x, at) => at % 2 || contains(outer.data, x, data[at + 1])),
    );
  return Shape.fromRings(
    rings.filter((ring) => !ring.count || !covered(ring)),
    { frame: 'image' },
  );
}

/** Undefined if this is not COCO. */
export function cocoItems(json: unknown, options: ReadOptions): Item[] | undefined {
  const annotations = isRecord(json) ? json.annotations : json;
  if (
    !Array.isArray(annotations) ||
    (annotations === json && !fieldOf(annotations[0], 'segmentation'))
  )
    return undefined;
  const categories = new Map(
    arrayOf(fieldOf(json, 'categories') ?? [], 'categories').map((category) => [
      nameOf(fieldOf(category, 'id')),
      nameOf(fieldOf(category, 'name')),
    ]),
  );
  return annotations.map((annotation) => {
    const category = nameOf(fieldOf(annotation, 'category_id'));
    return {
      id: nameOf(fieldOf(annotation, 'id')),
      label: categories.get(category) ?? category,
      shape: () => shapeOf(fieldOf(annotation, 'segmentation'), options),
    };
  });
}
