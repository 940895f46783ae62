/// <reference lib="esnext.disposable" preserve="true" />
// A collection of named shapes that can be searched, in memory or in one file.
import { Shape, type ShapeLike } from '../geometry/shape.js';
import { Crew } from '../native/crew.js';
import { withBatch } from '../recognition/all-pairs.js';
import { type MatchOptions, matcherFor } from '../recognition/methods.js';
import { readSettings } from '../recognition/settings.js';
import { ShapeList } from '../recognition/shape-list.js';
import { about, expected, ShapefitError } from '../support/errors.js';
import { inFile } from '../support/in-file.js';
import { checkLimit, type LimitOptions } from '../support/limits.js';
import { COUNT, checkOptions, flagOption, numberOption } from '../support/options.js';
import { ranges, Task, type TaskOptions } from '../support/task.js';
import { DescribedCache } from './candidates.js';
import { Change, keyOf } from './change.js';
import { classify, maxDistanceOption } from './classify.js';
import { QuickFinder } from './quick-search.js';
import { decode } from './record.js';
import type { Added, Classification, Neighbour } from './results.js';
import { type ShapeHeader, shapeIn } from './rows.js';
import { describeAll, ExactFinder, type Finder, finderIn, type Quest } from './search.js';
import { Store } from './store.js';

/** The method, its settings, `threads` and `limits` are the defaults of every later call. */
export interface IndexOptions extends MatchOptions, LimitOptions {
  /** Whether to make the file if there is none. It is made by default. */
  create?: boolean;
}

export interface AddOptions extends TaskOptions, LimitOptions {
  /** Lets a shape take the place of another with its name. */
  replace?: boolean;
}

interface FindOptions extends MatchOptions, LimitOptions {
  /** Scores every shape, and not only a shortlist. */
  exact?: boolean;
}

export interface SearchOptions extends FindOptions {
  /** How many to find: 10 by default. */
  k?: number;
  rerank?: boolean;
}

export interface ClassifyOptions extends FindOptions {
  /** Beyond this, the label is null. */
  maxDistance?: number;
}

/** An index of up to this many shapes is always searched exactly. */
const SMALL = 256;

export class ShapeIndex {
  readonly #store: Store;
  readonly #path?: string;
  readonly #defaults: IndexOptions;
  readonly #described = new DescribedCache();
  readonly #running = new Set<Promise<unknown>>();
  #closing?: Promise<void>;

  private constructor(store: Store, path: string | undefined, options: IndexOptions) {
    this.#store = store;
    this.#path = path;
    this.#defaults = { ...options, signal: undefined, onProgress: undefined };
  }

  /** Without a path, the index lives in memory. */
  static async open(path?: string, options: IndexOptions = {}): Promise<ShapeIndex> {
    if (path !== undefined && (typeof path !== 'string' || !path))
      throw expected('INVALID_ARGUMENT', 'a path, or undefined', path);
    matcherFor(options);
    const create = flagOption('create', options.create, true) || path === undefined;
    const store = await inFile(path, () => Store.open(new Task(options), path, create));
    return new ShapeIndex(store, path, options);
  }

  /** The number of shapes, as of this object's last call. */
  get size(): number {
    return this.#store.catalogue.size;
  }

  /** Adds all of `shapes` or none. When this resolves, they are on the disk. */
  async add(shapes: readonly ShapeLike[], options: AddOptions = {}): Promise<Added> {
    const merged = this.#merged(options);
    const replace = flagOption('replace', options.replace, false);
    const list = new ShapeList('shapes', shapes);
    checkLimit('shapes', list.length, merged);
    return this.#change(merged, (change) => change.add(list, replace));
  }

  /** Resolves to the number of names that were there. */
  async remove(names: readonly string[], options: TaskOptions = {}): Promise<number> {
    if (!Array.isArray(names)) throw expected('INVALID_ARGUMENT', 'names as an array', names);
    const keys = Array.from(names, checkedKey);
    return this.#change(this.#merged(options), async (change) => {
      let removed = 0;
      for (const key of keys) removed += Number(await change.remove(key));
      return removed;
    });
  }

  /** The nearest shapes, nearest first. */
  async search(shape: ShapeLike, options: SearchOptions = {}): Promise<Neighbour[]> {
    const merged = this.#merged(options);
    const k = numberOption('k', options.k, 10, COUNT);
    const rerank = flagOption('rerank', options.rerank, false);
    if (rerank) checkLimit('matrixCells', Math.min(3 * k, this.size) ** 2, merged);
    const found = await this.#find(shape, merged, (finder) =>
      rerank ? finder.reranked(k) : finder.nearest(k),
    );
    return found.map(({ name, label, distance }) => ({ name, label, distance }));
  }

  /** The label of the nearest shape that has one. */
  async classify(shape: ShapeLike, options: ClassifyOptions = {}): Promise<Classification> {
    const merged = this.#merged(options);
    const maxDistance = maxDistanceOption(options.maxDistance);
    return this.#find(shape, merged, (finder) =>
      classify(finder, this.#store.catalogue, maxDistance),
    );
  }

  /** The shape as it was added, if there is one with this name. */
  async get(name: string): Promise<Shape | undefined> {
    const key = checkedKey(name);
    const { database, writes } = this.#store;
    return this.#call(async () => {
      const [bytes = null] = await writes.run(() =>
        database.get('SELECT record FROM shapes WHERE name = ?', key),
      );
      return decode<ShapeHeader>(bytes).map(shapeIn)[0];
    });
  }

  /** Every shape as it was added, oldest first. One that is replaced meanwhile comes once. */
  async *shapes(): AsyncGenerator<Shape> {
    const task = new Task({});
    const store = this.#store;
    const given = new Set<string>();
    for (let [last, misses] = [0, -1]; misses !== store.misses; ) {
      misses = store.misses;
      await this.#call(() => store.refresh(task));
      const ids = store.catalogue.ids().filter((id) => id > last);
      for (const { start, end } of ranges(ids.length, 32)) {
        last = ids[end - 1];
        const some = ids.slice(start, end);
        for (const record of await this.#call(() => store.listed(task, 'shapes', some)))
          if (given.size < given.add(record.header.name).size) yield shapeIn(record);
        await task.breathe();
      }
    }
  }

  /** How many shapes have each label, as of this object's last call. */
  labels(): Map<string, number> {
    return this.#store.catalogue.labelCounts();
  }

  /** Reads every record, and rejects if one is damaged. */
  async verify(options: TaskOptions = {}): Promise<void> {
    const task = new Task(options);
    return this.#call(() => this.#store.verify(task));
  }

  /** Lets the calls under way finish. */
  close(): Promise<void> {
    this.#closing ??= Promise.allSettled(this.#running).then(() => {
      this.#described.clear();
      return inFile(this.#path, () => this.#store.close());
    });
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #merged<Options extends object>(options: Options): IndexOptions & Options {
    checkOptions(options);
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    return { ...this.#defaults, ...(Object.fromEntries(given) as Options) };
  }

  async #call<T>(work: () => Promise<T>): Promise<T> {
    if (this.#closing)
      throw new ShapefitError('INVALID_ARGUMENT', 'the index is closed', { file: this.#path });
    const running = inFile(this.#path, work);
    this.#running.add(running);
    return running.finally(() => this.#running.delete(running));
  }

  #change<T>(options: TaskOptions, edit: (change: Change) => Promise<T>): Promise<T> {
    return this.#call(async () => {
      let committed: { result: T } | undefined;
      await Crew.run(options, async (crew) => {
        const change = new Change(this.#store, crew);
        const result = await this.#store.write(crew, async () => {
          const edited = await edit(change);
          await change.finish();
          return edited;
        });
        committed = { result };
      }).catch((error) => committed ?? Promise.reject(error)); // a late abort undoes nothing
      return (committed as { result: T }).result;
    });
  }

  #find<T>(
    input: ShapeLike,
    options: FindOptions,
    use: (finder: Finder) => Promise<T>,
  ): Promise<T> {
    const matcher = matcherFor(options);
    const exact = flagOption('exact', options.exact, false);
    const shape = about('query', () => Shape.from(input));
    const store = this.#store;
    const method = JSON.stringify([options.method, options.mirror, readSettings(options)]);
    const run = async (quest: Quest): Promise<T> => {
      const large = exact ? new ExactFinder(quest) : new QuickFinder(quest, shape, options);
      const result = await store.consistently(quest.crew, () => {
        if (this.size > Math.min(SMALL, matcher.batchSize)) return use(large);
        return this.#described.use(
          method + store.catalogue.revision,
          () => describeAll(quest),
          async (described) => use(await finderIn(described, quest)),
        );
      });
      quest.crew.report(this.size, this.size);
      return result;
    };
    return this.#call(() =>
      Crew.run(options, (crew) =>
        withBatch(crew, matcher, [matcher.prepare(shape)], (query) =>
          run({ crew, store, matcher, query }),
        ),
      ),
    );
  }
}

function checkedKey(name: unknown): string {
  if (typeof name === 'string') return keyOf(name);
  throw expected('INVALID_ARGUMENT', 'a name', name);
}
