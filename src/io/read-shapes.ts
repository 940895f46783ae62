import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Shape } from '../geometry/shape.js';
import { expected, ShapefitError } from '../support/errors.js';
import { checkLimit } from '../support/limits.js';
import { callbackOption, textOption } from '../support/options.js';
import { Task } from '../support/task.js';
import { isFolder, listFolder } from './folder.js';
import type { Contents, ListEntry, ReadOptions } from './format.js';
import { readerFor } from './registry.js';
import { bytesOf, checkSource, inFile, type Source } from './source.js';

const pathOf = (source: Source): string | undefined =>
  typeof source === 'string' ? source : undefined;

function readContents(source: Source, options: ReadOptions, task: Task): Promise<Contents> {
  return inFile(pathOf(source), async () => {
    const bytes = await bytesOf(source, options);
    return (await readerFor(bytes, pathOf(source))).readShapes({ bytes, options, task });
  });
}

function shapesIn(contents: Contents, file: string | undefined): Shape[] {
  if ('shapes' in contents && contents.shapes.length) return contents.shapes;
  if ('list' in contents) {
    const reason =
      'expected a shape, but this is a list of files; readShapes reads one from its path';
    throw new ShapefitError('INVALID_ARGUMENT', reason, { file });
  }
  const reason = 'nothing' in contents ? contents.nothing : 'the file holds no shapes';
  throw new ShapefitError('UNSUPPORTED_FORMAT', reason, { file });
}

/** Gives a file's shapes their full names, and what the options and the list say of them. */
function complete(shapes: Shape[], file: Partial<ListEntry>, options: ReadOptions): Shape[] {
  return shapes.map((found, index) => {
    const { closed = found.closed, frame = found.frame } = options;
    const same = closed === found.closed && frame === found.frame;
    const shape = same ? found : Shape.fromRings(found.rings, { closed, frame });
    const id = shapes.length > 1 ? `#${found.name ?? index}` : '';
    shape.name = file.file === undefined ? undefined : file.file + id;
    shape.label = textOption('label', options.label) ?? file.label ?? found.label;
    return shape;
  });
}

/** Lists made on Windows have backslashes, and macOS stores accents in another form. */
function locate(folder: string, file: string): string {
  const slashed = file.replaceAll('\\', '/');
  const spellings = new Set([file, slashed, slashed.normalize('NFC'), slashed.normalize('NFD')]);
  const paths = Array.from(spellings, (spelling) => resolve(folder, spelling));
  return (paths.length > 1 && paths.find(existsSync)) || paths[0];
}

async function readEntries(
  entries: ListEntry[],
  { folder, list }: { folder: string; list?: string },
  options: ReadOptions,
  task: Task,
): Promise<Shape[]> {
  checkLimit('shapes', entries.length, options);
  const results: (Shape[] | ShapefitError)[] = [];
  const readEntry = async (entry: ListEntry): Promise<Shape[]> => {
    const path = locate(folder, entry.file);
    const contents = await readContents(path, options, task);
    if (list || 'shapes' in contents || !/\.(txt|[ct]sv|dat|json)$/i.test(path)) {
      return complete(shapesIn(contents, path), entry, options);
    }
    options.onIgnore?.(entry.file); // notes, or a list of the folder's own files
    return [];
  };
  let done = 0;
  await task.forEach(entries.entries(), async ([index, entry]) => {
    try {
      results[index] = await readEntry(entry);
    } catch (error) {
      if (!(error instanceof ShapefitError) || error.code === 'INVALID_OPTION') throw error;
      const hint = entry.file.includes('\ufffd') ? '; save the list as UTF-8' : '';
      const reason = `${error.reason} (line ${entry.line} of ${list}${hint})`;
      results[index] = list ? new ShapefitError(error.code, reason, error) : error;
      if (!options.onSkip) throw results[index];
    }
    task.report(++done, entries.length);
  });
  return results.flatMap((result) => {
    if (Array.isArray(result)) return result;
    options.onSkip?.(result);
    return [];
  });
}

async function readAll(source: Source, options: ReadOptions, task: Task): Promise<Shape[]> {
  const path = pathOf(source);
  if (path && (await isFolder(path))) {
    return readEntries(await listFolder(path, options), { folder: path }, options, task);
  }
  const contents = await readContents(source, options, task);
  if (path && 'list' in contents) {
    return readEntries(contents.list, { folder: dirname(path), list: path }, options, task);
  }
  task.report(1, 1);
  const file = textOption('name', options.name) ?? path;
  return complete(shapesIn(contents, path), { file }, options);
}

/** Every shape in a folder, a file,label list or a file. */
export async function readShapes(source: Source, options: ReadOptions = {}): Promise<Shape[]> {
  const task = new Task(options);
  checkSource(source);
  callbackOption('onSkip', options.onSkip);
  callbackOption('onIgnore', options.onIgnore);
  return inFile(pathOf(source), async () => {
    const shapes = await readAll(source, options, task);
    checkLimit('shapes', shapes.length, options);
    if (shapes.length || options.onSkip) return shapes;
    throw new ShapefitError('UNSUPPORTED_FORMAT', 'expected shapes, but found none');
  });
}

function pickFrom(shapes: Shape[], pick: unknown, file?: string): number {
  if (pick === undefined) {
    if (shapes.length === 1) return 0;
    const reason = `expected one shape, but the file holds ${shapes.length}; choose one by its id or position with the pick option, or read them all with readShapes`;
    throw new ShapefitError('AMBIGUOUS_INPUT', reason, { file });
  }
  const index = shapes.findIndex((shape, at) => pick === at || pick === (shape.name ?? `${at}`));
  if (index >= 0) return index;
  const what = `pick to be an id, or a position below ${shapes.length}`;
  throw expected('INVALID_OPTION', what, pick, { file });
}

export async function readShape(source: Source, options: ReadOptions = {}): Promise<Shape> {
  const task = new Task(options);
  checkSource(source);
  const path = pathOf(source);
  const shapes = shapesIn(await readContents(source, options, task), path);
  const index = pickFrom(shapes, options.pick, path);
  const shape = complete(shapes, { file: path }, options)[index];
  shape.name = textOption('name', options.name) ?? shape.name;
  task.report(1, 1);
  return shape;
}
