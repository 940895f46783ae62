// From a path or bytes to a reader's input.
import { readFile, stat } from 'node:fs';
import { promisify, types } from 'node:util';
import { expected, ShapefitError } from '../support/errors.js';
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
