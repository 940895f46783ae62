// One connection to SQLite, shared by the reads and the writes of one index.
import { setTimeout } from 'node:timers/promises';
import { ShapefitError } from '../../support/errors.js';
import { damaged } from '../record.js';
import { ask } from './channel.js';
import type { Failure, Order, Value } from './protocol.js';

const [BUSY, NOT_A_DATABASE] = [5, 26];
/** PERM, LOCKED, NOMEM, READONLY, IOERR, FULL, CANTOPEN, PROTOCOL and TOOBIG. */
const OF_ACCESS = [3, 6, 7, 8, 10, 13, 14, 15, 18];

function translate({ code, message }: Failure): ShapefitError {
  if (code === NOT_A_DATABASE)
    return new ShapefitError(
      'UNSUPPORTED_FORMAT',
      'this is not a shapefit index, or its start is damaged',
    );
  // The statements are fixed, so any other fault is the file's.
  return OF_ACCESS.includes(code) ? new ShapefitError('FILE_ACCESS', message) : damaged(message);
}

let opened = 0;
const forgotten = new FinalizationRegistry((connection: number) => {
  ask({ connection, verb: 'close', text: '', values: [] }).catch(() => {});
});

export class Database {
  readonly #connection = opened++;

  static async open(uri: string): Promise<Database> {
    const database = new Database();
    await database.#order('open', uri);
    forgotten.register(database, database.#connection, database);
    return database;
  }

  async exec(sql: string): Promise<void> {
    await this.#order('exec', sql);
  }

  /** The first row, or an empty one. */
  get(sql: string, ...values: Value[]): Promise<unknown[]> {
    return this.#order('get', sql, values);
  }

  /** As `get`, within a transaction. It may be sent before the last write is answered. */
  write(sql: string, ...values: Value[]): Promise<unknown[]> {
    return this.#order('write', sql, values);
  }

  /** All of `work`, or none of it. One runs at a time. */
  async transaction<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    await this.#order('exec', 'BEGIN IMMEDIATE', [], signal);
    try {
      const result = await work();
      signal?.throwIfAborted();
      await this.exec('COMMIT');
      return result;
    } catch (error) {
      await this.#order('rollBack');
      throw error;
    }
  }

  async close(): Promise<void> {
    forgotten.unregister(this);
    await this.#order('close');
  }

  /** Waits here for another connection's lock, so that the thread stays free for that one. */
  async #order(
    verb: Order['verb'],
    text = '',
    values: Value[] = [],
    signal?: AbortSignal,
  ): Promise<unknown[]> {
    for (let pause = 1; ; pause = Math.min(2 * pause, 40)) {
      const answer = await ask({ connection: this.#connection, verb, text, values });
      if ('row' in answer) return answer.row;
      if (answer.failure.code !== BUSY) throw translate(answer.failure);
      await setTimeout(pause * (0.5 + Math.random()));
      signal?.throwIfAborted();
    }
  }
}
