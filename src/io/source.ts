// From a path or bytes to a reader's input, with errors that name the file.
import { readFile, stat } from 'node:fs';
import { promisify, types } from 'node:util';
import { expected, messageOf, ShapefitError } from '../support/errors.js';
import { checkLimit } from '../support/limits.js';
import { callbackOption } from '../support/options.js';
import type { ReadOptions } from './format.js';

export type Source = string | Uint8Array;

export const pathOf = (source: Source): string | undefined =>
  typeof source === 'string' ? source : undefined;

export function checkSource(source: unknown): void {
  if (types.isUint8Array(source) || (typeof source === 'string' && source)) return;
  throw expected('INVALID_ARGUMENT', 'a path or a Uint8Array', source);
}

const SYSTEM_REASONS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EISDIR: 'expected a file, but this is a folder',
  EACCES: 'permission denied',
};

/** Runs `step`, and makes its failures, the system's too, into ShapefitErrors about `file`. */
export async function inFile<T>(file: string | undefined, step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    if (cause instanceof ShapefitError) {
      if (cause.file !== undefined || file === undefined) throw cause;
      throw new ShapefitError(cause.code, cause.reason, {
        file,
        line: cause.line,
        cause: cause.cause,
      });
    }
    const { code = '', syscall } = (cause ?? {}) as NodeJS.ErrnoException;
    if (!syscall && !/^ERR_(INVALID_ARG_VALUE|FS_|STRING_TOO_LONG)/.test(code)) throw cause;
    if (code === 'ERR_STRING_TOO_LONG') {
      throw new ShapefitError(
        'LIMIT_EXCEEDED',
        'a text file other than PLY, PCD or STL must be below 512 MB',
        {
          file,
          cause,
        },
      );
    }
    const kind = code === 'ENOENT' || code === 'ENOTDIR' ? 'FILE_NOT_FOUND' : 'FILE_ACCESS';
    throw new ShapefitError(kind, SYSTEM_REASONS[code] ?? messageOf(cause), { file, cause });
  }
}

// For small files, these cost half of what node:fs/promises does.
const statOf = promisify(stat);
const contentOf = promisify(readFile);

async function readWithinLimit(path: string, options: ReadOptions): Promise<Uint8Array> {
  callbackOption('onRead', options.onRead)?.(path);
  checkLimit('fileBytes', (await statOf(path)).size, options);
  return contentOf(path);
}

export async function bytesOf(source: Source, options: ReadOptions): Promise<Uint8Array> {
  const bytes = typeof source === 'string' ? await readWithinLimit(source, options) : source;
  checkLimit('fileBytes', bytes.length, options);
  if (!bytes.length) throw new ShapefitError('MALFORMED_FILE', 'the file is empty');
  return bytes;
}
