// Commands whose work may go to a queue.
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { type FileContent, replaceFile } from '../io/write-file.js';
import type { QueueOptions } from '../queue/index.js';
import { parseNumberFlag } from './flags.js';
import { note } from './terminal.js';

export interface QueueFlags {
  queue?: string;
  wait?: number;
  out?: string;
}

export const withQueueFlags = (command: Command): Command =>
  command
    .option('--queue <url>', 'let workers do it, through Redis at redis://host:port')
    .option(
      '--wait <seconds>',
      'how long to wait for a worker or for Redis (default: 30)',
      parseNumberFlag,
    );

export interface Queued {
  library: typeof import('../queue/index.js');
  options: QueueOptions;
  write(path: string, content: FileContent): Promise<void>;
}

/** With an output file, progress and the draft lie in a folder beside it, which outlasts a kill. */
export async function withQueue<T>(
  flags: QueueFlags,
  use: (queued?: Queued) => Promise<T>,
): Promise<T> {
  const { queue, wait, out } = flags;
  if (queue === undefined) return use();
  const library = await import('../queue/index.js');
  const options = { queue, wait, onNotice: note };
  if (!out || (await stat(out).catch(() => undefined))?.isFile() === false)
    return use({ library, options, write: replaceFile });
  const { Workspace } = await import('../queue/workspace.js');
  const workspace = await Workspace.claim(`${await realpath(out).catch(() => out)}.shapefit`);
  const folder = workspace.path;
  let keep = false;
  try {
    return await use({
      library,
      options: { ...options, folder },
      write: (path, content) => replaceFile(path, content, join(folder, 'draft')),
    });
  } catch (error) {
    keep = (await readdir(folder, { withFileTypes: true })).some((entry) => entry.isDirectory());
    throw error;
  } finally {
    await workspace.leave(keep);
  }
}
