// One file, or its bytes, to shapes or points.
import { joined, type PointSet } from '../geometry/point-set.js';
import { Shape } from '../geometry/shape.js';
import { expected, ShapefitError } from '../support/errors.js';
import { inFile } from '../support/in-file.js';
import { checkLimit } from '../support/limits.js';
import { textOption } from '../support/options.js';
import { Task } from '../support/task.js';
import type { Contents, Input, Item, ListEntry, Reader, ReadOptions } from './format.js';
import { itemsInPicture } from './picture-items.js';
import { readerFor } from './registry.js';
import { bytesOf, checkSource, pathOf, type Source } from './source.js';

export async function openSource(
  source: Source,
  options: ReadOptions,
  task: Task,
): Promise<[Reader, Input]> {
  checkSource(source);
  const bytes = await bytesOf(source, options);
  return [await readerFor(bytes, pathOf(source)), { bytes, options, task }];
}

export async function contentsOf(reader: Reader, input: Input): Promise<Contents> {
  if (reader.readShapes) return reader.readShapes(input);
  if (!reader.readPicture)
    return { nothing: 'this holds 3-D points and no outline; readPoints and register take it' };
  return { items: await itemsInPicture(await reader.readPicture(input), input) };
}

export function itemsOf(contents: Contents, options: ReadOptions): Item[] {
  if ('list' in contents) {
    throw new ShapefitError(
      'INVALID_ARGUMENT',
      'expected a shape, but this is a list of files; readShapes reads one from its path',
    );
  }
  if ('nothing' in contents) throw new ShapefitError('UNSUPPORTED_FORMAT', contents.nothing);
  const { items } = contents;
  if (!items.length) throw new ShapefitError('UNSUPPORTED_FORMAT', 'the file holds no shapes');
  checkLimit('shapes', items.length, options);
  // Names must differ, so positions stand in where ids are missing or repeat.
  const distinct = new Set(items.map((item) => item.id)).add(undefined).size > items.length;
  return distinct ? items : items.map((item, at) => ({ ...item, id: `${at}` }));
}

/** An item's shape, with its full name and what the options and the list say of it. */
export async function shapeOf(
  item: Item,
  many: boolean,
  entry: Partial<ListEntry>,
  options: ReadOptions,
): Promise<Shape> {
  let found: Shape;
  try {
    found = await item.shape();
  } catch (error) {
    if (!many || !(error instanceof ShapefitError)) throw error;
    throw new ShapefitError(error.code, `shape ${item.id}: ${error.reason}`, error);
  }
  const { closed = found.closed, frame = found.frame } = options;
  const same = closed === found.closed && frame === found.frame;
  const shape = same ? found : Shape.fromRings(found.rings, { closed, frame });
  shape.name = entry.file === undefined ? undefined : entry.file + (many ? `#${item.id}` : '');
  shape.label = textOption('label', options.label) ?? entry.label ?? item.label;
  return shape;
}

function pickFrom(items: Item[], pick: unknown): Item {
  if (pick === undefined && items.length > 1) {
    const reason = `expected one shape, but the file holds ${items.length}; pick one by its id or position, with the pick option or as FILE#${items[0].id} in a command`;
    throw new ShapefitError('AMBIGUOUS_INPUT', reason);
  }
  const item =
    items.find(({ id }) => id === pick) ?? items.find((_, at) => `${at}` === String(pick ?? 0));
  if (item) return item;
  throw expected('INVALID_OPTION', `pick to be an id, or a position below ${items.length}`, pick);
}

export async function readShape(source: Source, options: ReadOptions = {}): Promise<Shape> {
  const task = new Task(options);
  const file = pathOf(source);
  return inFile(file, async () => {
    const items = itemsOf(await contentsOf(...(await openSource(source, options, task))), options);
    const shape = await shapeOf(pickFrom(items, options.pick), items.length > 1, { file }, options);
    shape.name = textOption('name', options.name) ?? shape.name;
    task.report(1, 1);
    return shape;
  });
}

/** A file's points as they are, or else its shape. */
export async function readPointsOrShape(
  source: Source,
  options: ReadOptions,
): Promise<PointSet | Shape> {
  const task = new Task(options);
  const file = pathOf(source);
  return inFile(file, async () => {
    const [reader, input] = await openSource(source, options, task);
    let found = options.pick === undefined ? await reader.readPoints?.(input) : undefined;
    if (!found) {
      const items = itemsOf(await contentsOf(reader, input), options);
      const item = pickFrom(items, options.pick);
      found = item.points?.() ?? undefined;
      if (!found) return shapeOf(item, items.length > 1, { file }, options);
    }
    if (found.count) return found;
    const came = found.dropped ? `${found.dropped} records with no finite position` : 'none';
    throw new ShapefitError('DEGENERATE', `expected points, but got ${came}`);
  }).finally(() => task.report(1, 1));
}

/** The points of a scan, a mesh or a table; of a shape, its vertices. */
export async function readPoints(source: Source, options: ReadOptions = {}): Promise<PointSet> {
  const found = await readPointsOrShape(source, options);
  return found instanceof Shape ? joined(found.rings) : found;
}
