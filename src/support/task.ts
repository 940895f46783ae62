import { usableCores } from './cores.js';
import { expected } from './errors.js';
import { COUNT, callbackOption, checkOptions, numberOption } from './options.js';

export interface Progress {
  done: number;
  total: number;
}

export interface TaskOptions {
  /** Stops the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** The most threads to use. The default is every core that the process may use. */
  threads?: number;
  onProgress?: (progress: Progress) => void;
}

/** A long computation that yields wherever it can be paused. */
export type Steps<T> = Generator<void, T, void>;

export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Calls `visit` with 0, 1, ... below `count` or until it returns false, and pauses between runs. */
export function* inRuns(count: number, visit: (index: number) => unknown): Steps<void> {
  // The loop has a function of its own, because loops in generators are optimised poorly.
  const run = (first: number, last: number): boolean => {
    for (let index = first; index < last; index++) if (visit(index) === false) return false;
    return true;
  };
  for (let first = 0; first < count && run(first, Math.min(first + 4096, count)); first += 4096)
    yield;
}

const SLICE_MS = 1;
// All tasks share the event loop, and so one slice of each of its turns.
let sliceEnd = 0;
let nextTurn: Promise<void> | undefined;

function awaitNextTurn(): Promise<void> {
  nextTurn ??= new Promise((resolve) =>
    setImmediate(() => {
      nextTurn = undefined;
      sliceEnd = performance.now() + SLICE_MS;
      resolve();
    }),
  );
  return nextTurn;
}

/** One long call: its thread limit, its signal, its progress and its share of the event loop. */
export class Task {
  readonly threads: number;
  readonly signal?: AbortSignal;
  readonly #onProgress?: (progress: Progress) => void;

  constructor(options: TaskOptions) {
    checkOptions(options);
    const { signal, threads, onProgress } = options;
    if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') {
      throw expected('INVALID_OPTION', 'signal to be an AbortSignal', signal);
    }
    this.threads = Math.min(numberOption('threads', threads, Infinity, COUNT), usableCores());
    this.signal = signal;
    this.#onProgress = callbackOption('onProgress', onProgress);
    signal?.throwIfAborted();
  }

  report(done: number, total: number): void {
    this.#onProgress?.({ done, total });
  }

  /** Lets the event loop turn if this turn's slice is spent. */
  async breathe(): Promise<void> {
    while (performance.now() > sliceEnd) await awaitNextTurn();
    this.signal?.throwIfAborted();
  }

  async run<T>(steps: Steps<T>): Promise<T> {
    for (;;) {
      const step = steps.next();
      if (step.done) return step.value;
      if (performance.now() > sliceEnd) await this.breathe();
    }
  }

  /** Keeps one item more in flight than there are threads, so that none waits for JavaScript. */
  async forEach<T>(items: Iterable<T>, handle: (item: T) => Promise<void>): Promise<void> {
    const queue = items[Symbol.iterator]();
    const failures: unknown[] = [];
    const lane = async (): Promise<void> => {
      try {
        for (let item = queue.next(); !item.done && !failures.length; item = queue.next()) {
          this.signal?.throwIfAborted();
          await handle(item.value);
        }
      } catch (error) {
        failures.push(error);
      }
    };
    await Promise.all(Array.from({ length: this.threads + 1 }, lane));
    if (failures.length) throw failures[0];
  }
}

export interface Range {
  start: number;
  end: number;
}

/** Cuts [0, count) into even ranges of at most `size`. */
export function* ranges(count: number, size: number): Generator<Range> {
  const pieces = Math.ceil(count / size);
  for (let piece = 0; piece < pieces; piece++) {
    const start = Math.floor((piece * count) / pieces);
    yield { start, end: Math.floor(((piece + 1) * count) / pieces) };
  }
}
