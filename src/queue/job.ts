// A matrix as work for others: its tiles, its blocks of shapes, and a name that follows from them.
import { createHash } from 'node:crypto';
import type { ShapeLike } from '../geometry/shape.js';
import { type MatrixOptions, sidesOf } from '../recognition/distance-matrix.js';
import type { Matcher } from '../recognition/matcher.js';
import { DEFAULT_METHOD, type MatchOptions, matcherFor } from '../recognition/methods.js';
import { readSettings } from '../recognition/settings.js';
import type { ShapeList } from '../recognition/shape-list.js';
import { type Tile, Tiling } from '../recognition/tiling.js';
import { ShapefitError } from '../support/errors.js';
import { callbackOption, numberOption, textOption } from '../support/options.js';
import { PACKAGE } from '../support/package.js';
import { Task } from '../support/task.js';
import { blockName, type Order, type ShapeBlock } from './protocol.js';
import { addressOf } from './redis.js';

export interface QueueOptions extends Omit<MatrixOptions, 'rerank'> {
  /** Such as redis://host:6379. There is no default. */
  queue: string;
  /** How many seconds to wait for a worker, or for Redis to come back: 30 by default. */
  wait?: number;
  /** Where progress is kept until the job ends. By default, the system's temporary folder. */
  folder?: string;
  /** Is told of waiting and of resuming. */
  onNotice?: (message: string) => void;
}

export class Job {
  readonly task: Task;
  readonly rows: ShapeList;
  readonly columns: ShapeList;
  readonly tiling: Tiling;
  readonly options: QueueOptions & { wait: number };
  /** How many of the nearest to keep, if not every distance; and each template's group. */
  kept?: { k: number; groups?: Int32Array };
  readonly #matcher: Matcher;
  readonly #method: MatchOptions;

  constructor(queries: readonly ShapeLike[], options: QueueOptions) {
    this.task = new Task(options);
    this.#matcher = matcherFor(options);
    addressOf(options.queue);
    textOption('folder', options.folder);
    callbackOption('onNotice', options.onNotice);
    if ((options as MatrixOptions).rerank)
      throw new ShapefitError(
        'INVALID_OPTION',
        'rerank needs the whole matrix in one place, and so no queue',
      );
    this.options = {
      ...options,
      wait: numberOption('wait', options.wait, 30, { least: 0, greatest: Infinity }),
    };
    this.#method = {
      method: options.method ?? DEFAULT_METHOD,
      mirror: options.mirror ?? true,
      ...readSettings(options),
    };
    [this.rows, this.columns] = sidesOf(queries, options);
    this.tiling = new Tiling(this.rows.length, options.against?.length, this.#matcher.symmetric);
  }

  /** The same for the same work. It also refuses a bad shape before any is sent. */
  async digest(): Promise<string> {
    const hash = createHash('sha256').update(
      JSON.stringify([PACKAGE.version, this.#method, this.kept?.k]),
    );
    hash.update(this.kept?.groups ?? '');
    for (const list of new Set([this.rows, this.columns])) {
      hash.update(`list of ${list.length}`);
      for (const { rings, closed, frame } of list.slice()) {
        hash.update(JSON.stringify([closed, frame, rings.map(({ count }) => count)]));
        for (const { data } of rings) hash.update(data);
        await this.task.breathe();
      }
    }
    return hash.digest('hex').slice(0, 24);
  }

  order(job: string, tile: Tile): Order {
    const blocks: Order['blocks'] = [
      blockName('queries', tile.rows),
      blockName(this.rows === this.columns ? 'queries' : 'templates', tile.columns),
    ];
    return { job, tile, blocks, options: this.#method, k: this.kept?.k };
  }

  /** The first or the second of an order's blocks. */
  async block({ rows, columns }: Tile, side: number): Promise<ShapeBlock> {
    const prepared = await (side ? this.columns : this.rows)
      .supply(this.task, this.#matcher)
      .slice(side ? columns : rows);
    return {
      prepared,
      groups: side ? this.kept?.groups?.slice(columns.start, columns.end) : undefined,
    };
  }
}
