import { deserialize, serialize } from 'node:v8';
import type { Redis } from 'ioredis';
import { Crew } from '../native/crew.js';
import { scoreAll, supplyOf } from '../recognition/all-pairs.js';
import { leadersOf } from '../recognition/leaders.js';
import { matcherFor } from '../recognition/methods.js';
import { messageOf, ShapefitError } from '../support/errors.js';
import { callbackOption } from '../support/options.js';
import { PACKAGE } from '../support/package.js';
import { Task } from '../support/task.js';
import {
  type Answer,
  KEPT_SECONDS,
  keysOf,
  type Order,
  PREFIX,
  QUEUE,
  type Scores,
  type ShapeBlock,
  WORKER_NAME,
} from './protocol.js';
import { connect, sweep } from './redis.js';

export interface WorkerOptions {
  /** Such as redis://host:6379. There is no default. */
  queue: string;
  threads?: number;
  onNotice?: (message: string) => void;
}

export interface QueueWorker {
  /** Finishes the tile in hand, and then leaves. */
  close(): Promise<void>;
}

/** An answer that comes after its job has ended is dropped. */
const ANSWER = `if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('RPUSH', KEYS[2], ARGV[1]) redis.call('EXPIRE', KEYS[2], ${KEPT_SECONDS}) end`;

async function score(
  { tile, options, k }: Order,
  [queries, templates]: ShapeBlock[],
  threads: number,
): Promise<Scores> {
  const left = supplyOf(queries.prepared);
  const right = tile.diagonal ? left : supplyOf(templates.prepared);
  const { data } = await Crew.run({ threads }, (crew) =>
    scoreAll(crew, matcherFor(options), left, right),
  );
  const { groups } = templates;
  return k === undefined
    ? data
    : leadersOf(tile, data, k, groups && ((column) => groups[column - tile.columns.start]));
}

async function fill(redis: Redis, order: Order, threads: number): Promise<void> {
  const keys = keysOf(order.job);
  const stored = await redis.hmgetBuffer(keys.blocks, ...order.blocks);
  // The job has ended, or else its client will send the shapes and the order again.
  if (!stored.every((block) => block !== null)) return;
  const tile = order.tile.number;
  const answer: Answer = await score(
    order,
    stored.map((block) => deserialize(block)),
    threads,
  ).then(
    (scores) => ({ tile, scores }),
    (error) => ({
      tile,
      code: error instanceof ShapefitError ? error.code : 'INTERNAL',
      reason: messageOf(error),
    }),
  );
  await redis.eval(ANSWER, 2, keys.blocks, keys.answers, serialize(answer));
}

/** Scores the tiles of any client of its own version, until it is closed. */
export async function startWorker(options: WorkerOptions): Promise<QueueWorker> {
  const { threads } = new Task(options);
  const onNotice = callbackOption('onNotice', options.onNotice);
  const { bull, redis } = await connect({
    queue: options.queue,
    patience: Infinity,
    name: WORKER_NAME + PACKAGE.version,
    onNotice,
  });
  const worker = new bull.Worker<Order>(QUEUE, (job) => fill(redis, job.data, threads), {
    connection: redis,
    prefix: PREFIX,
    // Clients take back a dead worker's tile. BullMQ's own check would write keys while idle.
    skipStalledCheck: true,
    lockDuration: 6000,
    runRetryDelay: 500,
    drainDelay: 1,
  });
  worker.on('completed', async ({ data }) => {
    // A job that was given up while this tile was in hand could not clear up after itself.
    await redis
      .exists(keysOf(data.job).blocks)
      .then((live) => live || sweep(redis))
      .catch(() => {});
  });
  worker.on('error', (error) => {
    if (redis.status === 'ready' && !('syscall' in error)) onNotice?.(error.message);
  });
  await worker.waitUntilReady();
  return {
    async close() {
      await worker.close(redis.status !== 'ready');
      redis.disconnect();
    },
  };
}
