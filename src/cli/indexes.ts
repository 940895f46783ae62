// The index that a command works on.
import { open, stat } from 'node:fs/promises';
import { type IndexOptions, type Shape, ShapeIndex } from '../index.js';
import { INDEX_START } from '../io/registry.js';
import { inFile } from '../support/in-file.js';
import type { Files } from './files.js';
import { withProgress } from './progress.js';

export async function withIndex<T>(
  path: string | undefined,
  options: IndexOptions,
  use: (index: ShapeIndex) => Promise<T>,
): Promise<T> {
  await using index = await ShapeIndex.open(path, { create: false, ...options });
  return await use(index);
}

async function isIndex(path: string): Promise<boolean> {
  if (!(await stat(path)).isFile()) return false;
  await using file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(INDEX_START.length));
  return buffer.toString('latin1') === INDEX_START;
}

/** An index file, or else whatever `readShapes` takes, in an index in memory. */
export async function withCollection<T>(
  path: string,
  files: Files,
  options: IndexOptions,
  use: (index: ShapeIndex, stored: boolean) => Promise<T>,
): Promise<T> {
  files.noteInput(path);
  if (await inFile(path, () => isIndex(path)))
    return withIndex(path, options, (index) => use(index, true));
  const shapes = await files.shapes(path);
  return withIndex(undefined, options, async (index) => {
    await withProgress('Indexing', (onProgress) => index.add(shapes, { onProgress }));
    return use(index, false);
  });
}

export async function shapesOfCollection(path: string, files: Files): Promise<Shape[]> {
  files.noteInput(path);
  if (!(await inFile(path, () => isIndex(path)))) return files.shapes(path);
  return withIndex(path, {}, (index) => Array.fromAsync(index.shapes()));
}
