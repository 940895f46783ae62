// An open index's rows, and its catalogue, which follows the changes of every process.
import { release } from '../native/crew.js';
import { Queue } from '../support/queue.js';
import { ranges, Task } from '../support/task.js';
import { Catalogue, type Page } from './catalogue.js';
import { checkStructure, openDatabase } from './layout.js';
import { damaged, decode, type StoredRecord } from './record.js';
import { type PageHeader, pageOf, type ShapeHeader, type SketchHeader } from './rows.js';
import type { Database } from './sqlite/database.js';

interface Headers {
  shapes: ShapeHeader;
  sketches: SketchHeader;
  pages: PageHeader;
}

/** A file up to this size is checked whole when it is opened. */
const CHECKED_BYTES = 8e6;

export class Store {
  readonly catalogue = new Catalogue();
  readonly database: Database;
  /** For whatever must not see a write of this connection half done. */
  readonly writes = new Queue();
  /** How often a read has found rows gone. */
  misses = 0;
  readonly #refreshes = new Queue();
  #writing = false;

  private constructor(database: Database) {
    this.database = database;
  }

  static async open(task: Task, path: string | undefined, create: boolean): Promise<Store> {
    const { database, bytes } = await openDatabase(path, create);
    const store = new Store(database);
    try {
      const last = await store.lastId();
      await store.refresh(task);
      const { pages } = store.catalogue;
      if (last && pages.filter(Boolean).length <= pageOf(last)) throw damaged('a page is missing');
      if (bytes <= CHECKED_BYTES) await store.verify(new Task({ signal: task.signal }));
      return store;
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  async lastId(): Promise<number> {
    return Number((await this.database.get('SELECT seq FROM sqlite_sequence'))[0] ?? 0);
  }

  /** In the order of `ids`, but without the rows that are not there. */
  async fetch<Table extends keyof Headers>(
    table: Table,
    ids: readonly number[],
  ): Promise<StoredRecord<Headers[Table]>[]> {
    if (table === 'sketches') {
      // One value crosses from SQLite much faster than many rows do, but shapes have no bound.
      const sql = `SELECT CAST(group_concat(record, '') AS BLOB) FROM sketches WHERE id IN (SELECT value FROM json_each(?))`;
      const found = new Map(
        decode<Headers[Table]>((await this.database.get(sql, JSON.stringify(ids)))[0]).map(
          (record) => [record.id, record],
        ),
      );
      return ids.flatMap((id) => found.get(id) ?? []);
    }
    const sql = `SELECT record FROM ${table} WHERE id = ?`;
    const rows = await Promise.all(ids.map((id) => this.database.get(sql, id)));
    return rows.flatMap(([bytes = null], at) =>
      decode<Headers[Table]>(bytes).filter((record) => record.id === ids[at]),
    );
  }

  /** The rows of shapes that the catalogue listed, but for those that have been removed since. */
  async listed<Table extends 'shapes' | 'sketches'>(
    task: Task,
    table: Table,
    ids: readonly number[],
  ): Promise<StoredRecord<Headers[Table]>[]> {
    const records = await this.fetch(table, ids);
    if (records.length === ids.length) return records;
    return this.writes.run(async () => {
      const again = await this.fetch(table, ids);
      await this.refresh(task);
      const { pages } = this.catalogue;
      const found = new Set(again.map((record) => record.id));
      if (ids.some((id) => !found.has(id) && pages[pageOf(id)].ids.includes(id)))
        throw damaged('a shape is missing');
      if (again.length < ids.length) this.misses++;
      return again;
    }, task.signal);
  }

  /** Reads again if a write took rows away in the middle. */
  async consistently<T>(task: Task, read: () => Promise<T>): Promise<T> {
    for (;;) {
      await this.refresh(task);
      const { misses } = this;
      const [outcome] = await Promise.allSettled([read()]);
      task.signal?.throwIfAborted();
      if (misses === this.misses)
        return outcome.status === 'fulfilled' ? outcome.value : Promise.reject(outcome.reason);
    }
  }

  /** Reads every record, and so tests its checksum. */
  async verify(task: Task): Promise<void> {
    await this.writes.run(() => checkStructure(this.database), task.signal);
    const ids = this.catalogue.ids();
    for (const { start, end } of ranges(ids.length, 32)) {
      for (const table of ['shapes', 'sketches'] as const)
        await this.listed(task, table, ids.slice(start, end));
      task.report(end, ids.length);
      await task.breathe();
    }
  }

  /** Brings the catalogue up to the last change that was committed. */
  refresh(task: Task): Promise<void> {
    return this.#refreshes.run(async () => {
      if (!this.#writing) await this.#catchUp(task);
    });
  }

  /** The catalogue is current when `work` begins, and stays as it is until the commit. */
  write<T>(task: Task, work: () => Promise<T>): Promise<T> {
    return this.writes.run(async () => {
      const result = await this.database
        .transaction(async () => {
          await this.#refreshes.run(async () => {
            await this.#catchUp(task);
            this.#writing = true;
          });
          return work();
        }, task.signal)
        .finally(() => {
          this.#writing = false;
        });
      await this.refresh(new Task({})); // it is committed, so the signal no longer counts

      return result;
    }, task.signal);
  }

  async close(): Promise<void> {
    this.catalogue.close();
    await this.database.close();
  }

  async #catchUp(task: Task): Promise<void> {
    const sql = 'SELECT revision, record FROM pages WHERE revision > ? ORDER BY revision LIMIT 1';
    const pages: Page[] = [];
    try {
      for (let { revision } = this.catalogue; ; await task.breathe()) {
        const [next, bytes] = await this.database.get(sql, revision);
        if (next === undefined) return this.catalogue.update(pages, revision);
        if (!(Number(next) > revision)) throw damaged('its pages are out of order');
        revision = Number(next);
        for (const record of decode<PageHeader>(bytes)) pages.push(this.catalogue.hold(record));
      }
    } catch (error) {
      for (const { handle } of pages) release(handle);
      throw error;
    }
  }
}
