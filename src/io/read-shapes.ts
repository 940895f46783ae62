// Many shapes: from a folder, a list of files, or one file that holds them.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Shape } from '../geometry/shape.js';
import { ShapefitError } from '../support/errors.js';
import { inFile } from '../support/in-file.js';
import { checkLimit } from '../support/limits.js';
import { callbackOption, textOption } from '../support/options.js';
import { Task } from '../support/task.js';
import { isFolder, isStray, listFolder } from './folder.js';
import type { Contents, ListEntry, ReadOptions } from './format.js';
import { contentsOf, itemsOf, openSource, shapeOf } from './read-file.js';
import { pathOf, type Source } from './source.js';

const NOT_THE_FILE = ['INVALID_OPTION', 'ADDON_UNAVAILABLE'];

/** Errors wait in their place, so that `onSkip` hears of them in the input's order. */
type Outcome = Shape | ShapefitError;

async function orSkipped<T>(
  options: ReadOptions,
  read: () => Promise<T>,
): Promise<T | ShapefitError> {
  try {
    return await read();
  } catch (error) {
    if (options.onSkip && error instanceof ShapefitError && !NOT_THE_FILE.includes(error.code))
      return error;
    throw error;
  }
}

async function shapesIn(
  contents: Contents,
  path: string | undefined,
  entry: Partial<ListEntry>,
  options: ReadOptions,
  task: Task,
): Promise<Outcome[]> {
  const items = itemsOf(contents, options);
  const outcomes: Outcome[] = [];
  for (const item of items) {
    outcomes.push(
      await orSkipped(options, () =>
        inFile(path, () => shapeOf(item, items.length > 1, entry, options)),
      ),
    );
    await task.breathe();
  }
  return outcomes;
}

/** Lists made on Windows have backslashes, and macOS stores accents in another form. */
export function locate(folder: string, file: string): string {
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
): Promise<Outcome[]> {
  checkLimit('shapes', entries.length, options);
  const readEntry = async (entry: ListEntry): Promise<Outcome[]> => {
    const path = locate(folder, entry.file);
    try {
      return await inFile(path, async () => {
        const contents = await contentsOf(...(await openSource(path, options, task)));
        if (list || !isStray(contents, entry.file, entries))
          return shapesIn(contents, path, entry, options, task);
        options.onIgnore?.(entry.file);
        return [];
      });
    } catch (error) {
      if (!list || !(error instanceof ShapefitError)) throw error;
      throw new ShapefitError(error.code, `${error.reason} (line ${entry.line} of ${list})`, error);
    }
  };
  const outcomes: (Outcome | Outcome[])[] = [];
  let done = 0;
  await task.forEach(entries.entries(), async ([index, entry]) => {
    outcomes[index] = await orSkipped(options, () => readEntry(entry));
    task.report(++done, entries.length);
  });
  return outcomes.flat();
}

async function readAll(source: Source, options: ReadOptions, task: Task): Promise<Outcome[]> {
  const path = pathOf(source);
  if (path && (await isFolder(path))) {
    return readEntries(await listFolder(path, options), { folder: path }, options, task);
  }
  const contents = await contentsOf(...(await openSource(source, options, task)));
  if (path && 'list' in contents) {
    return readEntries(contents.list(), { folder: dirname(path), list: path }, options, task);
  }
  const outcomes = await shapesIn(
    contents,
    path,
    { file: textOption('name', options.name) ?? path },
    options,
    task,
  );
  task.report(1, 1);
  return outcomes;
}

/** Every shape in a folder, a file,label list or a file. */
export async function readShapes(source: Source, options: ReadOptions = {}): Promise<Shape[]> {
  const task = new Task(options);
  callbackOption('onSkip', options.onSkip);
  callbackOption('onIgnore', options.onIgnore);
  return inFile(pathOf(source), async () => {
    const shapes: Shape[] = [];
    for (const outcome of await readAll(source, options, task)) {
      if (outcome instanceof ShapefitError) options.onSkip?.(outcome);
      else shapes.push(outcome);
    }
    checkLimit('shapes', shapes.length, options);
    if (shapes.length) return shapes;
    throw new ShapefitError('UNSUPPORTED_FORMAT', 'expected shapes, but found none');
  });
}
