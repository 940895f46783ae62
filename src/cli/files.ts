// The files that one run of a command reads and writes.

import { existsSync } from 'node:fs';
import { type ReadOptions, readShape, readShapes, type Shape } from '../index.js';
import { checkOutput, replaceFile } from '../io/write-file.js';
import { withProgress } from './progress.js';
import { note } from './terminal.js';

export interface FileFlags extends Pick<ReadOptions, 'threads' | 'decimal' | 'limits'> {
  open?: boolean;
  skipBad?: boolean;
  json?: boolean;
  plot?: string;
  out?: string;
}

export class Files {
  readonly #inputs = new Set<string>();
  readonly #flags: FileFlags;

  constructor(flags: FileFlags) {
    this.#flags = flags;
  }

  get #options(): ReadOptions {
    const { threads, decimal, limits, open, skipBad } = this.#flags;
    return {
      threads,
      decimal,
      limits,
      closed: open ? false : undefined,
      onSkip: skipBad ? (error) => note(`skipped ${error.message}`) : undefined,
      onRead: (path) => this.#inputs.add(path),
    };
  }

  /** FILE, or FILE#ID for one shape of many. */
  shape(argument: string): Promise<Shape> {
    const [, path, pick] = (!existsSync(argument) && /^(.+)#(.+)$/s.exec(argument)) || [];
    return readShape(path ?? argument, { ...this.#options, pick });
  }

  async shapes(path: string): Promise<Shape[]> {
    const ignored: string[] = [];
    const onIgnore = (file: string): unknown => ignored.push(file);
    const shapes = await withProgress('Reading', (onProgress) =>
      readShapes(path, { ...this.#options, onIgnore, onProgress }),
    );
    if (ignored.length) {
      const more = ignored.length > 5 ? `, and ${ignored.length - 5} more` : '';
      note(`not shapes, and so left out: ${ignored.slice(0, 5).join(', ')}${more}`);
    }
    return shapes;
  }

  /** Call this between the reading and the work, so that a bad output costs no time. */
  async checkOutputs(): Promise<void> {
    for (const path of [this.#flags.plot, this.#flags.out]) {
      if (path !== undefined) await checkOutput(path, this.#inputs);
    }
  }

  async plot(draw: () => string): Promise<void> {
    const path = this.#flags.plot;
    if (!path) return;
    if (/\.svg$/i.test(path)) return replaceFile(path, draw());
    const { default: sharp } = await import('sharp');
    return replaceFile(path, await sharp(Buffer.from(draw()), { density: 144 }).png().toBuffer());
  }
}
