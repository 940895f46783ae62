import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { inFile } from '../support/in-file.js';
import { checkLimit } from '../support/limits.js';
import type { Contents, ListEntry, ReadOptions } from './format.js';
import { hasKnownExtension } from './registry.js';

const CLUTTER = /^(\.|~\$|__MACOSX$|@eaDir$|(readme|licen[cs]e|notice|changelog)([-.]\D*)?\.txt$)/i;

export function isFolder(path: string): Promise<boolean> {
  return stat(path).then(
    (found) => found.isDirectory(),
    () => false,
  );
}

const TEXT = /\.(txt|[ct]sv|dat|json)$/i;

/** Notes, lists, results, and tables of measurements among pictures. */
export function isStray(contents: Contents, file: string, entries: ListEntry[]): boolean {
  if (!TEXT.test(file)) return false;
  return (
    !('items' in contents) ||
    (contents.doubtful === true && entries.some((entry) => !TEXT.test(entry.file)))
  );
}

/** The files below `root` in natural order, each labelled by the subfolder that holds it. */
export async function listFolder(root: string, options: ReadOptions): Promise<ListEntry[]> {
  const entries: ListEntry[] = [];
  const naturalOrder = new Intl.Collator('en', { numeric: true }).compare;
  const walk = async (folder: string, ancestors: string[]): Promise<void> => {
    checkLimit('nesting', ancestors.length, options);
    options.signal?.throwIfAborted();
    const path = join(root, folder);
    const real = await realpath(path);
    if (ancestors.includes(real)) return; // a link back up
    const found = await inFile(path, () => readdir(path, { withFileTypes: true }));
    for (const entry of found.sort((a, b) => naturalOrder(a.name, b.name))) {
      const file = folder ? `${folder}/${entry.name}` : entry.name;
      const isLinked = entry.isSymbolicLink();
      if (CLUTTER.test(entry.name)) {
        options.onIgnore?.(file);
      } else if (entry.isDirectory() || (isLinked && (await isFolder(join(root, file))))) {
        await walk(file, [...ancestors, real]);
      } else if ((entry.isFile() || isLinked) && hasKnownExtension(file)) {
        checkLimit(
          'shapes',
          entries.push({ file, label: folder.normalize() || undefined }),
          options,
        );
      } else {
        options.onIgnore?.(file);
      }
    }
  };
  await walk('', []);
  return entries;
}
