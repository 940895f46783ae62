// Bounds the work that the server holds: the requests, their bytes, and how many run at once.
import type { ServerResponse } from 'node:http';
import { usableCores } from '../support/cores.js';
import type { Settings } from './options.js';
import { Refusal } from './refusal.js';

const OVERLOADED = new Refusal('OVERLOADED', 'the server is full; try again shortly');
const STOPPING = new Refusal('OVERLOADED', 'the server is stopping');
/** This much of each body is free, so that large ones never crowd out small ones. */
const FREE_BYTES = 250_000;

/** Runs a few steps at once, in order of arrival. */
class Lane {
  #free: number;
  readonly #room: number;
  readonly #waiting = new Set<() => void>();

  constructor(width: number, room = Infinity) {
    this.#free = width;
    this.#room = room;
  }

  async run<T>(signal: AbortSignal, step: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    if (this.#free) this.#free--;
    else await this.#turn(signal);
    try {
      return await step();
    } finally {
      const [next] = this.#waiting;
      if (this.#waiting.delete(next)) next();
      else this.#free++;
    }
  }

  #turn(signal: AbortSignal): Promise<void> {
    if (this.#waiting.size >= this.#room) throw OVERLOADED;
    return new Promise((resolve, reject) => {
      this.#waiting.add(resolve);
      signal.addEventListener(
        'abort',
        () => this.#waiting.delete(resolve) && reject(signal.reason),
      );
    });
  }
}

export interface Ticket {
  /** Aborts if the client leaves. */
  signal: AbortSignal;
  /** Counts more of the body, and gives a refusal if there is no room for it. */
  charge(bytes: number): Refusal | undefined;
}

export class Gate {
  held = 0;
  stopping = false;
  /** Long jobs have a lane and a share of their own, so that short ones pass them. */
  readonly lanes: Record<'short' | 'long' | 'files', Lane>;
  readonly #maxRequests: number;
  #spareBytes: number;
  #onEmpty?: () => void;

  constructor({ maxRequests, maxBody }: Settings) {
    const cores = usableCores();
    this.lanes = {
      short: new Lane(4 * cores),
      long: new Lane(Math.max(cores, 4), Math.floor(maxRequests / 2)),
      files: new Lane(cores),
    };
    this.#maxRequests = maxRequests;
    this.#spareBytes = 2 * maxBody;
  }

  /** The ticket lasts until the response is sent or abandoned. */
  admit(response: ServerResponse): Ticket | Refusal {
    if (this.stopping) return STOPPING;
    if (this.held >= this.#maxRequests) return OVERLOADED;
    this.held++;
    const controller = new AbortController();
    let [received, charged] = [0, 0];
    // A request that waits its turn on a connection has no response of its own to close yet.
    const { socket } = response.req;
    const end = (): void => {
      response.off('close', end);
      socket.off?.('close', end);
      if (received < 0) return;
      received = -Infinity;
      if (!response.writableEnded) controller.abort();
      this.#spareBytes += charged;
      if (!--this.held) this.#onEmpty?.();
    };
    response.on('close', end);
    if (!response.socket) socket.on('close', end);
    if (socket.destroyed) end();
    const charge = (bytes: number): Refusal | undefined => {
      received += bytes;
      const due = Math.max(received - FREE_BYTES - charged, 0);
      if (due > this.#spareBytes) return OVERLOADED;
      this.#spareBytes -= due;
      charged += due;
      return undefined;
    };
    return { signal: controller.signal, charge };
  }

  /** Admits no more, and resolves when all that was admitted is answered. */
  drain(): Promise<void> {
    this.stopping = true;
    return new Promise((resolve) => {
      this.#onEmpty = resolve;
      if (!this.held) resolve();
    });
  }
}
