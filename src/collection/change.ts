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
    let done = 0;
    const signing: Promise<void>[] = [];
    for (const range of ranges(shapes.length, 32)) {
      const fresh: { id: number; label?: string; values: Int16Array }[] = [];
      for (const shape of shapes.slice(range)) {
        const key = keyOf(nameOf(shape, done++));
        const [oldId, old] = await database.get(
          'SELECT id, record FROM ix.shapes WHERE name = ?',
          key,
        );
        await this.#crew.breathe();
        if (old && shapeRecord(Number(oldId), shape).equals(old as Buffer)) {
          counts.unchanged++;
          continue;
        }
        if (old && (!replace || Number(oldId) > before)) {
          const reason =
            Number(oldId) > before
              ? `two different shapes are named ${show(shape.name)}`
              : `the index has another shape, or another label, named ${show(shape.name)}; replace overwrites it`;
          throw new ShapefitError('NAME_TAKEN', reason);
        }
        if (old) await this.remove(key);
        counts[old ? 'replaced' : 'added']++;
        const { values } = sketchOf(shape);
        await database.run(
          'INSERT INTO ix.shapes VALUES (?, ?, ?)',
          ++id,
          key,
          shapeRecord(id, shape),
        );
        await database.run(
          'INSERT INTO ix.sketches VALUES (?, ?)',
          id,
          sketchRecord(id, shape, values),
        );
        fresh.push({ id, label: shape.label, values });
      }
      // The pool signs these while the next are prepared.
      const signed = this.#sign(fresh);
      signed.catch(() => {});
      if (signing.push(signed) > this.#crew.threads) await signing.shift();
      this.#crew.report(done, shapes.length);
    }
    await Promise.all(signing);
    return counts;
  }

  /** Frees the name now. The rows stay to the end, since searches may still read them. */
  async remove(key: string): Promise<boolean> {
    const { database } = this.#store;
    const [id] = await database.get('SELECT id FROM ix.shapes WHERE name = ?', key);
    if (id === undefined) return false;
    await database.run('UPDATE ix.shapes SET name = NULL WHERE id = ?', Number(id));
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
      await database.run('REPLACE INTO ix.pages VALUES (?, ?, ?)', page, ++revision, record);
      await this.#crew.breathe();
    }
    if (!this.#removed.size) return;
    const among = `WHERE id IN (SELECT value FROM json_each('[${[...this.#removed]}]'))`;
    await database.exec(`DELETE FROM ix.shapes ${among}; DELETE FROM ix.sketches ${among}`);
  }

  async #sign(shapes: { id: number; label?: string; values: Int16Array }[]): Promise<void> {
    const { signatures } = await this.#crew.call('signSketches', {
      sketches: packSketches(shapes),
    });
    for (const [at, { id, label = null }] of shapes.entries())
      this.#listingsFor(id).push({ id, label, signature: signatureAt(signatures, at) });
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
