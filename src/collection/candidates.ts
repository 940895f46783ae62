// An index's shapes, read back and made ready for one method.
import { type Crew, release } from '../native/crew.js';
import type { DistanceMatrix } from '../recognition/all-pairs.js';
import { type Batch, type Matcher, prepareAll } from '../recognition/matcher.js';
import { OrderedMatcher } from '../recognition/ordered-matcher.js';
import { type Named, shapeIn, sketchIn } from './rows.js';
import type { Store } from './store.js';

export interface Candidate extends Named {
  id: number;
  prepared: unknown;
}

export async function readCandidates(
  crew: Crew,
  store: Store,
  matcher: Matcher,
  ids: readonly number[],
): Promise<Candidate[]> {
  const candidate = (
    { id, header }: { id: number; header: Named },
    prepared: unknown,
  ): Candidate => ({ id, name: header.name, label: header.label, prepared });
  if (matcher instanceof OrderedMatcher) {
    return (await store.listed(crew, 'sketches', ids)).map((record) =>
      candidate(record, sketchIn(record)),
    );
  }
  const records = await store.listed(crew, 'shapes', ids);
  const prepared = await prepareAll(crew, matcher, records.map(shapeIn));
  return records.map((record, at) => candidate(record, prepared[at]));
}

export interface Described {
  candidates: Candidate[];
  batch: Batch;
  /** Between the candidates, once re-ranking has needed it. */
  among?: DistanceMatrix;
}

/** Keeps all of a small index described, from one search to the next. */
export class DescribedCache {
  #latest?: Described & { key: string; users: number };

  /** `key` stands for the method, its settings and the index's revision. */
  async use<T>(
    key: string,
    describe: () => Promise<Described>,
    work: (described: Described) => Promise<T>,
  ): Promise<T> {
    let entry = this.#latest;
    if (entry?.key !== key) {
      entry = { ...(await describe()), key, users: 1 };
      this.clear();
      this.#latest = entry;
    }
    entry.users++;
    try {
      return await work(entry);
    } finally {
      if (!--entry.users) release(entry.batch.handle);
    }
  }

  clear(): void {
    if (this.#latest && !--this.#latest.users) release(this.#latest.batch.handle);
    this.#latest = undefined;
  }
}
