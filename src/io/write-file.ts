import { randomUUID } from 'node:crypto';
import type { BigIntStats } from 'node:fs';
import { access, chmod, constants, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ShapefitError } from '../support/errors.js';
import { inFile } from '../support/in-file.js';

export type FileContent =
  string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string>;

const statIfThere = (path: string): Promise<BigIntStats | undefined> =>
  stat(path, { bigint: true }).catch(() => undefined);

/** Refuses an output that cannot be written, or that is one of `inputs` under any name. */
export function checkOutput(path: string, inputs: Iterable<string>): Promise<void> {
  return inFile(path, async () => {
    const existing = await statIfThere(path);
    await access(existing ? path : dirname(path), constants.W_OK);
    if (existing?.isDirectory()) throw new ShapefitError('FILE_ACCESS', 'this is a folder');
    if (!existing?.isFile()) return;
    for (const input of inputs) {
      const other = await statIfThere(input);
      if (other?.ino !== existing.ino || other.dev !== existing.dev) continue;
      throw new ShapefitError('INVALID_ARGUMENT', 'this is an input; write to another file');
    }
  });
}

/** Writes beside the file and then renames, so that a failure leaves the old file as it was. */
export function replaceFile(path: string, content: FileContent, draftPath?: string): Promise<void> {
  return inFile(path, async () => {
    const existing = await statIfThere(path);
    if (existing && !existing.isFile()) return writeFile(path, content); // a pipe or a device
    const target = existing ? await realpath(path) : path;
    const draft = draftPath ?? join(dirname(target), `.shapefit-${randomUUID()}`);
    try {
      await writeFile(draft, content, { flag: draftPath ? 'w' : 'wx' });
      if (existing) await chmod(draft, Number(existing.mode));
      await rename(draft, target);
    } finally {
      await rm(draft, { force: true });
    }
  });
}
