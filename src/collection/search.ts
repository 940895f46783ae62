// Finds a query's nearest shapes in an index, by scoring them all.
import type { LabelFilter } from '../native/collection-jobs.js';
import type { Crew } from '../native/crew.js';
import { scoreAll, scoreRow, supplyOf, withBatch } from '../recognition/all-pairs.js';
import type { Batch, Matcher } from '../recognition/matcher.js';
import { rerank } from '../recognition/rerank.js';
import { least } from '../support/least.js';
import { ranges } from '../support/task.js';
import { type Candidate, type Described, readCandidates } from './candidates.js';
import { ANY_LABEL, admits } from './catalogue.js';
import type { Store } from './store.js';

export interface Scored extends Candidate {
  distance: number;
}

/** The query against one index, by one method. */
export interface Finder {
  /** Nearest first. Of equals, the one that was added first. */
  nearest(k: number, filter?: LabelFilter): Promise<Scored[]>;
  reranked(k: number): Promise<Scored[]>;
}

export interface Quest {
  crew: Crew;
  store: Store;
  matcher: Matcher;
  query: Batch;
}

export const best = (scored: Scored[], k: number): Scored[] =>
  scored.sort((a, b) => a.distance - b.distance || a.id - b.id).slice(0, k);
export const preparedOf = (candidates: Candidate[]): unknown[] =>
  candidates.map(({ prepared }) => prepared);
export const withDistances = (candidates: Candidate[], distances: Float32Array): Scored[] =>
  candidates.map(({ id, name, label, prepared }, at) => ({
    id,
    name,
    label,
    prepared,
    distance: distances[at],
  }));

async function rerankAmong(
  { crew, matcher }: Quest,
  pool: Scored[],
  kept: Pick<Described, 'among'> = {},
): Promise<Scored[]> {
  const supply = supplyOf(preparedOf(pool));
  kept.among ??= await scoreAll(crew, matcher, supply, supply);
  const data = Float32Array.from(pool, ({ distance }) => distance);
  await rerank(crew, { rows: 1, columns: pool.length, data }, kept.among);
  return withDistances(pool, data);
}

export async function describeAll({ crew, store, matcher }: Quest): Promise<Described> {
  const candidates = await readCandidates(crew, store, matcher, store.catalogue.ids());
  return { candidates, batch: await matcher.describe(crew, preparedOf(candidates)) };
}

/** For an index that is described whole. */
export async function finderIn(described: Described, quest: Quest): Promise<Finder> {
  const { crew, store, matcher, query } = quest;
  const scored = withDistances(
    described.candidates,
    await scoreRow(crew, matcher, query, described.batch),
  );
  return {
    nearest: async (k, filter = ANY_LABEL) =>
      best(
        scored.filter(({ label }) => admits(filter, store.catalogue.numberOf(label))),
        k,
      ),
    reranked: async (k) => best(await rerankAmong(quest, scored, described), k),
  };
}

/** Re-ranking walks among at least this many of the query's nearest. */
const POOL = 100;

export abstract class StoreFinder implements Finder {
  protected readonly quest: Quest;

  constructor(quest: Quest) {
    this.quest = quest;
  }

  abstract nearest(k: number, filter?: LabelFilter): Promise<Scored[]>;

  async reranked(k: number): Promise<Scored[]> {
    return best(await rerankAmong(this.quest, await this.nearest(Math.max(POOL, 3 * k))), k);
  }

  protected async score(candidates: Candidate[]): Promise<Scored[]> {
    const { crew, matcher, query } = this.quest;
    const distances = await withBatch(crew, matcher, preparedOf(candidates), (batch) =>
      scoreRow(crew, matcher, query, batch),
    );
    return withDistances(candidates, distances);
  }
}

export class ExactFinder extends StoreFinder {
  /** By id. A search that begins again, or asks again, scores only what is new. */
  readonly #distances = new Map<number, number>();

  async nearest(k: number, filter?: LabelFilter): Promise<Scored[]> {
    const { crew, store, matcher } = this.quest;
    const distances = this.#distances;
    const ids = store.catalogue.ids(filter);
    const fresh = ids.filter((id) => !distances.has(id));
    await crew.forEach(ranges(fresh.length, 64), async ({ start, end }) => {
      const scored = await this.score(
        await readCandidates(crew, store, matcher, fresh.slice(start, end)),
      );
      for (const { id, distance } of scored) distances.set(id, distance);
      crew.report(Math.min(distances.size, store.catalogue.size), store.catalogue.size);
    });
    const nearest = least(
      ids.map((id) => distances.get(id) ?? Infinity),
      k,
    ).map((at) => ids[at]);
    const found: Scored[] = [];
    for (const { start, end } of ranges(nearest.length, 256)) {
      const candidates = await readCandidates(crew, store, matcher, nearest.slice(start, end));
      found.push(
        ...withDistances(
          candidates,
          Float32Array.from(candidates, ({ id }) => distances.get(id) as number),
        ),
      );
    }
    return found;
  }
}
