/** Runs asynchronous steps one after another, whether they succeed or fail. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  /** `signal` ends the wait, but not a step that has begun. */
  run<T>(step: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(signal?.reason);
      signal?.addEventListener('abort', giveUp);
      this.#last = this.#last
        .then(() => {
          signal?.removeEventListener('abort', giveUp);
          signal?.throwIfAborted();
          return step();
        })
        .then(resolve, reject);
    });
  }
}
