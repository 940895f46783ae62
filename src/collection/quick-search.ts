// Narrows an index down by signatures, and then by ever more of `fused`, before the method scores.
import type { Shape } from '../geometry/shape.js';
import type { LabelFilter } from '../native/collection-jobs.js';
import { scoreAll, supplyOf } from '../recognition/all-pairs.js';
import type { Matcher } from '../recognition/matcher.js';
import { DEFAULT_METHOD, type MatchOptions } from '../recognition/methods.js';
import { OrderedMatcher, packSketches, type Sketched } from '../recognition/ordered-matcher.js';
import { FUSED, partOfFused } from '../recognition/ordered-scores.js';
import { least } from '../support/least.js';
import { type Candidate, readCandidates } from './candidates.js';
import { ANY_LABEL } from './catalogue.js';
import { best, preparedOf, type Quest, type Scored, StoreFinder, withDistances } from './search.js';

/** Each takes the likeliest `least + each * k` shapes. It weighs the guess so far by `trust`. */
const STAGES = [
  { score: partOfFused(['outline'], ['holes', 'parts']), least: 40, each: 5, trust: 0.08 },
  { score: partOfFused(['closed', 'hull', 'core']), least: 15, each: 3, trust: 1 },
];

const REST_OF_FUSED = {
  ...FUSED,
  measures: FUSED.measures.filter(
    (name) => !STAGES.some(({ score }) => score.measures.includes(name)),
  ),
};

export class QuickFinder extends StoreFinder {
  readonly #sketch: Sketched;
  readonly #stages: Matcher[];
  /** For `fused`, which then measures nothing twice. */
  readonly #finish?: Matcher;
  /** The guesses foretell other methods less well, so those look further. */
  readonly #breadth: number;
  #signature?: Uint8Array;

  constructor(
    quest: Quest,
    shape: Shape,
    { mirror = true, method = DEFAULT_METHOD }: MatchOptions,
  ) {
    super(quest);
    const ledger = new Map<Sketched, Float32Array>();
    this.#stages = STAGES.map(({ score }) => new OrderedMatcher(score, mirror, ledger));
    if (method === 'fused') this.#finish = new OrderedMatcher(REST_OF_FUSED, mirror, ledger);
    this.#sketch = (
      quest.matcher instanceof OrderedMatcher
        ? quest.query.shapes[0]
        : this.#stages[0].prepare(shape)
    ) as Sketched;
    this.#breadth = method === 'fused' ? 1 : 4;
  }

  /** Scores the likely shapes in rounds, until a round adds nothing. */
  async nearest(k: number, filter = ANY_LABEL): Promise<Scored[]> {
    const likely = await this.#likely(k, filter);
    const round = this.#breadth ** 2 * (2 + Math.ceil(k / 5));
    let found: Scored[] = [];
    for (let count = k + round; likely.length; count = round) {
      const scored = await this.#byMethod(likely.splice(0, count));
      found = best([...found, ...scored], k);
      // The first round's first k are found whatever their distance.
      if (found.length === k && !scored.slice(-round).some((shape) => found.includes(shape))) break;
    }
    return found;
  }

  async #byMethod(sketched: Candidate[]): Promise<Scored[]> {
    const { crew, store, matcher } = this.quest;
    if (this.#finish) return withDistances(sketched, await this.#distances(this.#finish, sketched));
    const ids = sketched.map(({ id }) => id);
    return this.score(
      matcher instanceof OrderedMatcher
        ? sketched
        : await readCandidates(crew, store, matcher, ids),
    );
  }

  async #distances(stage: Matcher, candidates: Candidate[]): Promise<Float32Array> {
    const sides = [supplyOf([this.#sketch]), supplyOf(preparedOf(candidates))] as const;
    return (await scoreAll(this.quest.crew, stage, ...sides)).data;
  }

  /** The most likely first. */
  async #likely(k: number, filter: LabelFilter): Promise<Candidate[]> {
    const { crew, store } = this.quest;
    const lengths = STAGES.map(({ least, each }) =>
      Math.min(this.#breadth * (least + each * k), store.catalogue.size + 1),
    );
    this.#signature ??= (
      await crew.call('signSketches', { sketches: packSketches([this.#sketch]) })
    ).signatures;
    const { ids, gaps } = await store.catalogue.shortlist(
      crew,
      this.#signature,
      lengths[0],
      filter,
    );
    const gapOf = new Map(Array.from(ids, (id, at) => [id, gaps[at]]));
    let candidates = await readCandidates(crew, store, this.#stages[0], Array.from(ids));
    let guesses = candidates.map(({ id }) => Math.log(10 + (gapOf.get(id) as number)));
    for (const [stage, matcher] of this.#stages.entries()) {
      const data = await this.#distances(matcher, candidates);
      const better = guesses.map((guess, at) => STAGES[stage].trust * guess + data[at]);
      const kept = least(better, lengths[stage + 1] ?? lengths[stage]);
      candidates = kept.map((at) => candidates[at]);
      guesses = kept.map((at) => better[at]);
    }
    return candidates;
  }
}
