// A job's side of Redis. Redis may lose anything at any time: what is missing is sent again.
import { setTimeout } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import type { Queue } from 'bullmq';
import type { Tile } from '../recognition/tiling.js';
import { ShapefitError } from '../support/errors.js';
import { PACKAGE } from '../support/package.js';
import type { Job } from './job.js';
import { type Answer, KEPT_SECONDS, keysOf, PREFIX, QUEUE, type Scores } from './protocol.js';
import { type Link, sweep, unavailable, workerVersions } from './redis.js';

const MOST_SENDS = 10;

export class Dispatch {
  readonly #link: Link;
  readonly #job: Job;
  readonly #name: string;
  readonly #keys: ReturnType<typeof keysOf>;
  readonly #queue: Queue;
  /** The tiles that are out, and how often each was sent. */
  readonly #out = new Map<number, number>();
  #workers = 1;
  #lastWorker = performance.now();
  #told = false;

  constructor(link: Link, job: Job, name: string) {
    this.#link = link;
    this.#job = job;
    this.#name = name;
    this.#keys = keysOf(name);
    this.#queue = new link.bull.Queue(QUEUE, {
      connection: link.redis,
      prefix: PREFIX,
      streams: { events: { maxLen: 10 } },
    });
    this.#queue.on('error', () => {}); // its commands report them
  }

  /** Enough tiles are out to keep every worker busy, and few enough to share them with others. */
  get hasRoom(): boolean {
    return this.#out.size < 2 * this.#workers + 4;
  }

  async send(tile: Tile): Promise<void> {
    const { redis } = this.#link;
    const sends = (this.#out.get(tile.number) ?? 0) + 1;
    if (sends > MOST_SENDS)
      throw unavailable(
        `a tile was lost ${MOST_SENDS} times; are the workers or Redis short of memory?`,
      );
    this.#out.set(tile.number, sends);
    const order = this.#job.order(this.#name, tile);
    for (const [side, name] of order.blocks.entries()) {
      if (await redis.hexists(this.#keys.blocks, name)) continue;
      const block = serialize(await this.#job.block(tile, side));
      await Promise.all([
        redis.hset(this.#keys.blocks, name, block),
        redis.expire(this.#keys.blocks, KEPT_SECONDS),
      ]);
    }
    await this.#queue.add('tile', order, {
      jobId: this.#idOf(tile.number),
      removeOnComplete: true,
      removeOnFail: true,
    });
  }

  /** Undefined if none comes soon. */
  async receive(): Promise<{ tile: Tile; scores: Scores } | undefined> {
    const popped = await this.#link.redis.blpopBuffer(this.#keys.answers, 0.05);
    if (!popped) return undefined;
    const answer: Answer = deserialize(popped[1]);
    if ('code' in answer) throw new ShapefitError(answer.code, `a worker failed: ${answer.reason}`);
    this.#out.delete(answer.tile);
    return { tile: this.#job.tiling.at(answer.tile), scores: answer.scores };
  }

  /** Sends lost tiles again, and sees that there are workers. */
  async review(): Promise<void> {
    const { redis } = this.#link;
    await redis.expire(this.#keys.blocks, KEPT_SECONDS);
    // BullMQ removes no order that a live worker has locked.
    await Promise.all((await this.#inHand()).map((id) => this.#queue.remove(id)));
    const numbers = [...this.#out.keys()];
    const queued = await Promise.all(
      numbers.map((number) => redis.exists(this.#queue.toKey(this.#idOf(number)))),
    );
    // A worker answers before BullMQ drops its order.
    if (!(await redis.exists(this.#keys.answers))) {
      for (const number of numbers.filter((_, at) => !queued[at]))
        await this.send(this.#job.tiling.at(number));
    }
    this.#count(await workerVersions(redis));
  }

  async close(): Promise<void> {
    const { redis } = this.#link;
    try {
      if (redis.status === 'ready') await this.#sweep();
    } finally {
      redis.disconnect();
      await this.#queue.close();
    }
  }

  async #sweep(): Promise<void> {
    const { redis } = this.#link;
    await redis.unlink(this.#keys.blocks, this.#keys.answers);
    await Promise.all(
      Array.from(this.#out.keys(), (number) => this.#queue.remove(this.#idOf(number))),
    );
    // The last answers' workers are still reporting to BullMQ.
    for (let turn = 0; turn < 20 && !this.#out.size; turn++) {
      if (!(await this.#inHand()).some((id) => id.startsWith(this.#name))) break;
      await setTimeout(10);
    }
    await sweep(redis);
  }

  #inHand(): Promise<string[]> {
    return this.#link.redis.lrange(this.#queue.toKey('active'), 0, -1);
  }

  #idOf(tile: number): string {
    return `${this.#name}-${tile}`;
  }

  #count(versions: string[] | undefined): void {
    const { wait, onNotice } = this.#job.options;
    this.#workers = versions?.filter((version) => version === PACKAGE.version).length ?? 100;
    if (this.#workers) {
      this.#lastWorker = performance.now();
      this.#told = false;
      return;
    }
    const others = versions?.length
      ? `; workers of version ${[...new Set(versions)].join(', ')} refuse this job`
      : '';
    const lack = `no worker of version ${PACKAGE.version} is at ${this.#link.address}${others}`;
    if (performance.now() - this.#lastWorker > 1000 * wait)
      throw unavailable(`${lack}; shapefit worker starts one`);
    if (!this.#told) onNotice?.(`${lack}; waiting ${wait} s for one`);
    this.#told = true;
  }
}
