// Where a client puts the answers, so that they outlast it.
import { writeSync } from 'node:fs';
import { constants, type FileHandle, open, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { replaceFile } from '../io/write-file.js';
import { mergeLeaders, type Nearest, noneYet } from '../recognition/leaders.js';
import { lengthOf, type Tile } from '../recognition/tiling.js';
import type { Job } from './job.js';
import type { Scores } from './protocol.js';

export interface Ledger {
  /** 1 for each tile that is done. */
  readonly done: Uint8Array;
  record(tile: Tile, scores: Scores): Promise<void>;
  save(): Promise<void>;
  close(): Promise<void>;
}

interface Saved {
  done: Uint8Array;
  nearest?: Nearest;
}

/** Progress that cannot be read is only lost time. */
const load = (folder: string): Promise<Saved | undefined> =>
  readFile(join(folder, 'progress'))
    .then(deserialize)
    .catch(() => undefined);
const store = (folder: string, saved: Saved): Promise<void> =>
  replaceFile(join(folder, 'progress'), serialize(saved));

export async function nearestLedger(
  folder: string,
  job: Job,
): Promise<Ledger & { nearest: Nearest }> {
  const { k = 0, groups } = job.kept ?? {};
  const { done = new Uint8Array(job.tiling.numbers), nearest = noneYet(job.rows.length, k) } =
    (await load(folder)) ?? {};
  return {
    done,
    nearest,
    record: async (tile, parts) =>
      mergeLeaders(nearest, tile, parts as Nearest[], groups && ((column) => groups[column])),
    save: () => store(folder, { done, nearest }),
    close: async () => {},
  };
}

/** Every distance, in a file: tiles come in any order, and a mirrored one long before its rows. */
export class MatrixLedger implements Ledger {
  readonly done: Uint8Array;
  readonly #folder: string;
  readonly #file: FileHandle;
  readonly #job: Job;

  private constructor(folder: string, file: FileHandle, job: Job, done: Uint8Array) {
    this.#folder = folder;
    this.#file = file;
    this.#job = job;
    this.done = done;
  }

  static async open(folder: string, job: Job): Promise<MatrixLedger> {
    const file = await open(join(folder, 'distances'), constants.O_RDWR | constants.O_CREAT);
    const bytes = 4 * job.rows.length * job.columns.length;
    const saved = (await file.stat()).size === bytes ? await load(folder) : undefined;
    const ledger = new MatrixLedger(
      folder,
      file,
      job,
      saved?.done ?? new Uint8Array(job.tiling.numbers),
    );
    await ledger.save();
    await file.truncate(bytes);
    return ledger;
  }

  async record({ rows, columns, mirrored }: Tile, scores: Scores): Promise<void> {
    const data = scores as Float32Array;
    const [height, width] = [lengthOf(rows), lengthOf(columns)];
    for (let row = 0; row < height; row++)
      await this.#write(
        rows.start + row,
        columns.start,
        data.subarray(row * width, (row + 1) * width),
      );
    const turned = new Float32Array(height);
    for (let column = 0; mirrored && column < width; column++) {
      for (let row = 0; row < height; row++) turned[row] = data[row * width + column];
      await this.#write(columns.start + column, rows.start, turned);
    }
  }

  async row(index: number): Promise<Float32Array> {
    const row = new Float32Array(this.#job.columns.length);
    await this.#file.read(row, 0, row.byteLength, index * row.byteLength);
    return row;
  }

  async save(): Promise<void> {
    await this.#file.datasync();
    await store(this.#folder, { done: this.done });
  }

  close(): Promise<void> {
    return this.#file.close();
  }

  #write(row: number, column: number, values: Float32Array): Promise<void> {
    const position = 4 * (row * this.#job.columns.length + column);
    for (let sent = 0; sent < values.byteLength; )
      sent += writeSync(this.#file.fd, values, sent, values.byteLength - sent, position + sent);
    return this.#job.task.breathe();
  }
}
