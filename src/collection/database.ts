// One connection to SQLite, shared by the reads and the writes of one index.
import { setTimeout } from 'node:timers/promises';
import { isMainThread } from 'node:worker_threads';
import { messageOf, notLoaded, ShapefitError } from '../support/errors.js';
import { damaged } from './record.js';

type Value = string | number | Buffer | null;

/** The part of libsql that is used here. Its own declarations say `any`. */
interface Statement {
  raw(): Statement;
  run(values: Value[]): { changes: number };
  get(values: Value[]): unknown[] | undefined;
}

interface Connection {
  readonly inTransaction: boolean;
  exec(sql: string): unknown;
  prepare(sql: string): Statement | Promise<Statement>;
  close(): void;
}

const codeOf = (error: unknown): string => String((error as { code?: unknown } | undefined)?.code);

function translate(cause: unknown): ShapefitError {
  const code = codeOf(cause);
  if (code === 'SQLITE_NOTADB')
    return new ShapefitError(
      'UNSUPPORTED_FORMAT',
      'this is not a shapefit index, or its start is damaged',
      { cause },
    );
  if (/^SQLITE_(FULL|IOERR|CANTOPEN|READONLY|LOCKED|PERM|PROTOCOL|NOMEM|TOOBIG)/.test(code)) {
    return new ShapefitError('FILE_ACCESS', messageOf(cause), { cause });
  }
  return damaged(messageOf(cause), cause); // the statements are fixed, so the fault is the file's
}

export class Database {
  readonly #connection: Connection;
  readonly #statements = new Map<string, Statement>();
  #busy?: Promise<unknown>;

  private constructor(connection: Connection) {
    this.#connection = connection;
  }

  /**
   * The file is attached as `ix`. libsql's close() leaves a file open until its statements are
   * collected, but DETACH closes it at once.
   */
  static async open(uri: string): Promise<Database> {
    // libsql's asynchronous calls abort the process if their worker is terminated under them.
    const { default: Libsql } = await (isMainThread
      ? import('libsql/promise')
      : import('libsql')
    ).catch((cause) =>
      Promise.reject(notLoaded('the package libsql, which an index needs,', cause)),
    );
    const database = new Database(new Libsql(':memory:', {}) as unknown as Connection);
    await database.exec(`ATTACH '${uri.replaceAll("'", "''")}' AS ix`);
    return database;
  }

  /** Runs off the main thread's event loop. */
  async exec(sql: string, signal?: AbortSignal): Promise<void> {
    await this.#patiently(() => this.#alone(() => this.#connection.exec(sql)), signal);
  }

  /** A synchronous call would block the event loop until the connection's thread is done. */
  async #alone<T>(work: () => T | Promise<T>): Promise<T> {
    while (this.#busy) await this.#busy;
    const result = Promise.resolve(work());
    const free = (): void => {
      this.#busy = undefined;
    };
    this.#busy = result.then(free, free);
    return result;
  }

  /** The first row, or an empty one. */
  get(sql: string, ...values: Value[]): Promise<unknown[]> {
    return this.#use(sql, (statement) => statement.raw().get(values) ?? []);
  }

  async run(sql: string, ...values: Value[]): Promise<void> {
    await this.#use(sql, (statement) => statement.run(values));
  }

  /** All of `work`, or none of it. One runs at a time. */
  async transaction<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    await this.exec('BEGIN IMMEDIATE', signal);
    try {
      const result = await work();
      signal?.throwIfAborted();
      await this.exec('COMMIT');
      return result;
    } catch (error) {
      // After some failures, such as a full disk, SQLite has already rolled back.
      if (this.#connection.inTransaction) await this.exec('ROLLBACK');
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.exec('DETACH ix');
    this.#connection.close();
  }

  #use<T>(sql: string, use: (statement: Statement) => T): Promise<T> {
    return this.#patiently(async () => {
      const statement =
        this.#statements.get(sql) ?? (await this.#alone(() => this.#connection.prepare(sql)));
      this.#statements.set(sql, statement);
      while (this.#busy) await this.#busy;
      return use(statement);
    });
  }

  /** Waits for another process's lock, and leaves the event loop free meanwhile. */
  async #patiently<T>(attempt: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    for (let pause = 1; ; pause = Math.min(2 * pause, 40)) {
      try {
        return await attempt();
      } catch (error) {
        if (!codeOf(error).startsWith('SQLITE_BUSY')) throw translate(error);
      }
      await setTimeout(pause * (0.5 + Math.random()));
      signal?.throwIfAborted();
    }
  }
}
