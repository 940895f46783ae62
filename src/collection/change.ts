// One transaction's additions to an index, and its removals.
import type { Shape } from '../geometry/shape.js';
import { SIGNATURE_BYTES } from '../native/collection-jobs.js';
import type { Crew } from '../native/crew.js';
import { packSketches } from '../recognition/ordered-matcher.js';
import type { ShapeList } from '../recognition/shape-list.js';
import { sketchOf } from '../recognition/sketch.js';
import { ShapefitError, show } from '../support/errors.js';
import { ranges } from '../support/task.js';
import { encode } from './record.js';
import type { Added } from './results.js';
import { pageOf, shapeRecord, sketchRecord } from './rows.js';
import type { Store } from './store.js';

interface Row {
  id: number;
  record: Uint8Array;
}

interface Fresh extends Row {
  key: string;
  shape: Shape;
  values: Int16Array;
}

interface Listing {
  id: number;
  label: string | null;
  signature: Uint8Array;
}

/** JSON keeps the characters that SQLite's text would not. */
export const keyOf = (name: string): string => JSON.stringify(name);

export class Change {
  readonly #store: Store;
  readonly #crew: Crew;
  readonly #listings = new Map<number, Listing[]>();
  readonly #removed = new Set<number>();

  constructor(store: Store, crew: Crew) {
    this.#store = store;
    this.#crew = crew;
  }

  async add(shapes: ShapeList, replace: boolean): Promise<Added> {
    const { database } = this.#store;
    const counts = { added: 0, replaced: 0, unchanged: 0 };
    const before = await this.#store.lastId();
    let id = before;
    const storing: Promise<unknown>[] = [];
    for (const range of ranges(shapes.length, 32)) {
      const block = Array.from(shapes.slice(range));
      const keys = block.map((shape, at) => keyOf(nameOf(shape, range.start + at)));
      const known = await this.#named(keys);
      const fresh: Fresh[] = [];
      for (const [at, shape] of block.entries()) {
        await this.#crew.breathe();
        const key = keys[at];
        const old = known.get(key);
        if (old && shapeRecord(old.id, shape).equals(old.record)) {
          counts.unchanged++;
          continue;
        }
        if (old && (!replace || old.id > before)) {
          const reason =
            old.id > before
              ? `two different shapes are named ${show(shape.name)}`
              : `the index has another shape, or another label, named ${show(shape.name)}; replace overwrites it`;
          throw new ShapefitError('NAME_TAKEN', reason);
        }
        if (old) {
          await Promise.all(storing); // so that a failed write is the one that is reported
          await this.remove(key);
        }
        counts[old ? 'replaced' : 'added']++;
        const row = { id: ++id, record: shapeRecord(id, shape) };
        known.set(key, row);
        fresh.push({ ...row, key, shape, values: sketchOf(shape).values });
      }
      // These are written and signed while the next are prepared.
      const stored = Promise.all([
        ...fresh.flatMap(({ id, key, record, shape, values }) => [
          database.write('INSERT INTO shapes VALUES (?, ?, ?)', id, key, record),
          database.write('INSERT INTO sketches VALUES (?, ?)', id, sketchRecord(id, shape, values)),
        ]),
        this.#sign(fresh),
      ]);
      stored.catch(() => {});
      if (storing.push(stored) > this.#crew.threads) await storing.shift();
      this.#crew.report(range.end, shapes.length);
    }
    for (const stored of storing) await stored;
    return counts;
  }

  /** Frees the name now. The rows stay to the end, since searches may still read them. */
  async remove(key: string): Promise<boolean> {
    const sql = 'UPDATE shapes SET name = NULL WHERE name = ? RETURNING id';
    const [id] = await this.#store.database.write(sql, key);
    if (id === undefined) return false;
    this.#removed.add(Number(id));
    this.#listingsFor(Number(id));
    return true;
  }

  async finish(): Promise<void> {
    const { database, catalogue } = this.#store;
    let { revision } = catalogue;
    for (const [page, fresh] of this.#listings) {
      const old = (await this.#store.fetch('pages', [page])).flatMap(({ header, payload }) =>
        header.ids.map((id, at) => ({
          id,
          label: header.labels[at],
          signature: signatureAt(payload, at),
        })),
      );
      const kept = [...old, ...fresh.sort((a, b) => a.id - b.id)].filter(
        ({ id }) => !this.#removed.has(id),
      );
      const header = { ids: kept.map(({ id }) => id), labels: kept.map(({ label }) => label) };
      const record = encode(
        page,
        header,
        kept.map(({ signature }) => signature),
      );
      await database.write('REPLACE INTO pages VALUES (?, ?, ?)', page, ++revision, record);
      await this.#crew.breathe();
    }
    if (!this.#removed.size) return;
    const ids = JSON.stringify([...this.#removed]);
    for (const table of ['shapes', 'sketches'])
      await database.write(
        `DELETE FROM ${table} WHERE id IN (SELECT value FROM json_each(?))`,
        ids,
      );
  }

  async #named(keys: string[]): Promise<Map<string, Row>> {
    const sql = 'SELECT id, CAST(record AS BLOB) FROM shapes WHERE name = ?';
    const rows = await Promise.all(keys.map((key) => this.#store.database.get(sql, key)));
    return new Map(
      rows.flatMap(([id, record], at) => (record ? [[keys[at], { id, record } as Row]] : [])),
    );
  }

  async #sign(shapes: Fresh[]): Promise<void> {
    const { signatures } = await this.#crew.call('signSketches', {
      sketches: packSketches(shapes),
    });
    for (const [at, { id, shape }] of shapes.entries())
      this.#listingsFor(id).push({
        id,
        label: shape.label ?? null,
        signature: signatureAt(signatures, at),
      });
  }

  #listingsFor(id: number): Listing[] {
    const listings = this.#listings.get(pageOf(id)) ?? [];
    this.#listings.set(pageOf(id), listings);
    return listings;
  }
}

const signatureAt = (signatures: Uint8Array, at: number): Uint8Array =>
  signatures.subarray(at * SIGNATURE_BYTES, (at + 1) * SIGNATURE_BYTES);

function nameOf({ name }: Shape, index: number): string {
  if (typeof name === 'string' && name) return name;
  throw new ShapefitError(
    'INVALID_ARGUMENT',
    `expected a name on every shape, but shapes[${index}] has none`,
  );
}
