import { usableCores } from '../support/cores.js';
import { type ErrorCode, messageOf, ShapefitError } from '../support/errors.js';
import { Task, type TaskOptions } from '../support/task.js';
import type { CallFunctions, Calls, JobFunctions, Jobs } from './addon.js';
import type { Handle } from './handle.js';
import { addon } from './load.js';

function translate(error: unknown): ShapefitError {
  const code = (error as { code?: ErrorCode } | undefined)?.code ?? 'INTERNAL';
  return new ShapefitError(code, messageOf(error), { cause: error });
}

export function callNative<Name extends keyof Calls>(
  name: Name,
  input: Calls[Name][0],
): Calls[Name][1] {
  const calls: CallFunctions = addon();
  try {
    return calls[name](input);
  } catch (error) {
    throw translate(error);
  }
}

export function release(handle: Handle): void {
  callNative('release', { handle });
}

/** A task with a share of the addon's thread pool. */
export class Crew extends Task {
  readonly #crew = callNative('hireCrew', { threads: this.threads, cores: usableCores() }).crew;
  readonly #kept: Handle[] = [];
  /** An abort does not wait for these calls: a sort of a million points cannot stop half-way. */
  readonly #waiting = new Set<() => void>();

  static async run<T>(options: TaskOptions, work: (crew: Crew) => Promise<T>): Promise<T> {
    const crew = new Crew(options);
    const cancel = (): void => {
      callNative('cancel', { crew: crew.#crew });
      if (crew.signal?.aborted) for (const giveUp of crew.#waiting) giveUp();
    };
    crew.signal?.addEventListener('abort', cancel);
    try {
      const result = await work(crew);
      crew.signal?.throwIfAborted();
      return result;
    } finally {
      crew.signal?.removeEventListener('abort', cancel);
      cancel(); // whatever a failure left in flight
      for (const handle of [crew.#crew, ...crew.#kept]) release(handle);
    }
  }

  /** Releases the native data when the call ends. */
  keep<T extends { handle: Handle }>(holder: T): T {
    this.#kept.push(holder.handle);
    return holder;
  }

  async call<Name extends keyof Jobs>(name: Name, input: Jobs[Name][0]): Promise<Jobs[Name][1]> {
    const jobs: JobFunctions = addon();
    const { promise, resolve, reject } = Promise.withResolvers<Jobs[Name][1]>();
    this.#waiting.add(reject);
    try {
      this.signal?.throwIfAborted();
      jobs[name]({ ...input, crew: this.#crew }).then(resolve, reject);
      return await promise;
    } catch (error) {
      this.signal?.throwIfAborted();
      throw translate(error);
    } finally {
      this.#waiting.delete(reject);
    }
  }
}
