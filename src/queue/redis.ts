// The way to Redis. BullMQ and ioredis are optional, and load only here.
import type * as Bull from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf, ShapefitError } from '../support/errors.js';
import { PREFIX, QUEUE, WORKER_NAME } from './protocol.js';

export interface Link {
  bull: typeof Bull;
  redis: Redis;
  /** Without the password. */
  address: string;
}

export interface LinkOptions {
  queue: string;
  /** How long to go on trying after the connection is lost, in milliseconds. */
  patience: number;
  name?: string;
  onNotice?: (message: string) => void;
}

export const unavailable = (reason: string, cause?: unknown): ShapefitError =>
  new ShapefitError('QUEUE_UNAVAILABLE', reason, { cause });

/** The message leaves the URL out, since it may hold a password. */
export function addressOf(queue: unknown): string {
  const url = typeof queue === 'string' && URL.canParse(queue) ? new URL(queue) : undefined;
  if (url?.host && /^rediss?:(\/\d*)?$/.test(url.protocol + url.pathname))
    return url.host + url.pathname;
  throw new ShapefitError('INVALID_OPTION', 'expected queue to be a URL such as redis://host:6379');
}

/** The first attempt must succeed, so that a wrong address is told at once. */
export async function connect({ queue, patience, name, onNotice }: LinkOptions): Promise<Link> {
  const address = addressOf(queue);
  const [bull, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]).catch(
    (cause) => {
      throw unavailable('a queue needs BullMQ and ioredis: npm install bullmq ioredis', cause);
    },
  );
  let [reached, lostAt] = [false, 0];
  let failure: unknown;
  const redis = new Redis(queue, {
    lazyConnect: true,
    connectionName: name,
    maxRetriesPerRequest: null,
    socketTimeout: 30_000,
    retryStrategy(attempt) {
      if (attempt === 1) lostAt = performance.now();
      return reached && performance.now() - lostAt < patience
        ? Math.min(100 * attempt, 1000)
        : null;
    },
  });
  redis.on('error', (error) => {
    failure ??= error;
  });
  try {
    await redis.connect();
    if (redis.options.db) await redis.select(redis.options.db); // ioredis carries on without it
  } catch (cause) {
    redis.disconnect();
    throw unavailable(
      `Redis ${(failure as Error | undefined)?.name === 'ReplyError' ? 'refused' : 'did not answer'} at ${address} (${messageOf(failure ?? cause) || 'refused'})`,
      failure,
    );
  }
  reached = true;
  const sayLost = (): void => {
    redis.once('reconnecting', () => {
      onNotice?.(`lost Redis at ${address}; trying again`);
      redis.once('ready', sayLost);
    });
  };
  sayLost();
  return { bull, redis, address };
}

/** The version of each worker, or undefined where Redis does not list its clients. */
export async function workerVersions(redis: Redis): Promise<string[] | undefined> {
  const list = await redis
    .client('LIST')
    .catch((error) => (error.name === 'ReplyError' ? undefined : Promise.reject(error)));
  if (list === undefined) return undefined;
  const named = new RegExp(` name=${WORKER_NAME}(\\S+) .* db=${redis.options.db} `, 'g');
  return Array.from(String(list).matchAll(named), ([, version]) => version);
}

const SWEEP = `if redis.call('EXISTS', KEYS[1], KEYS[2]) == 0 then redis.call('UNLINK', unpack(KEYS)) end`;
const QUEUE_KEYS = ['wait', 'active', 'meta', 'id', 'events', 'marker'];

/** Removes BullMQ's own keys, if no job has a tile waiting or in hand. */
export function sweep(redis: Redis): Promise<unknown> {
  return redis.eval(
    SWEEP,
    QUEUE_KEYS.length,
    ...QUEUE_KEYS.map((key) => `${PREFIX}:${QUEUE}:${key}`),
  );
}
