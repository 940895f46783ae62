// Bounds the work that the server holds: the requests, their bytes, and how many run at once.
import type { ServerResponse } from 'node:http';
import { usableCores } from '../support/cores.js';
import type { Settings } from './options.js';
import { Refusal } from './refusal.js';

const OVERLOADED = new Refusal('OVERLOADED', 'the server is full; try again shortly');
const STOPPING = new Refusal('OVERLOADED', 'the server is stopping');
/** This much of each body is free, so that large ones never crowd out small ones. */
const FREE_BYTES = 250_000;

/** Lets a few requests work at once, in order of arrival. */
class Lane {
  #free: number;
  readonly #room: number;
  readonly #waiting = new Set<() => void>();

  constructor(width: number, room = Infinity) {
    this.#free = width;
    this.#room = room;
  }

  /** Calls `begin` when it is its turn. */
  join(begin: () => void): void {
    if (this.#free) {
      this.#free--;
      begin();
    } else if (this.#waiting.size < this.#room) this.#waiting.add(begin);
    else throw OVERLOADED;
  }

  leave(begin: () => void): void {
    if (this.#waiting.delete(begin)) return;
    const [next] = this.#waiting;
    if (this.#waiting.delete(next)) next();
    else this.#free++;
  }
}

/** Every request is parsed in the short lane. Long jobs then move, so that short ones pass them. */
export type LaneName = 'short' | 'long' | 'files' | 'writes';

/** One request's share of the server. */
export class Ticket {
  readonly #gate: Gate;
  readonly #controller = new AbortController();
  /** Aborts if the client leaves. */
  readonly signal: AbortSignal = this.#controller.signal;
  #place?: { lane: Lane; begin: () => void };
  #received = 0;
  #charged = 0;
  #ended = false;

  constructor(gate: Gate) {
    this.#gate = gate;
  }

  /** Counts more of the body, and gives a refusal if there is no room for it. */
  charge(bytes: number): Refusal | undefined {
    this.#received += bytes;
    const due = Math.max(this.#received - FREE_BYTES - this.#charged, 0);
    if (this.#ended || due > this.#gate.spareBytes) return OVERLOADED;
    this.#gate.spareBytes -= due;
    this.#charged += due;
    return undefined;
  }

  async moveTo(name: LaneName): Promise<void> {
    const lane = this.#gate.lanes[name];
    if (this.#place?.lane !== lane && !this.#ended) {
      this.leaveLane();
      const { promise, resolve: begin } = Promise.withResolvers<void>();
      lane.join(begin);
      this.#place = { lane, begin };
      await promise;
    }
    this.signal.throwIfAborted();
  }

  leaveLane(): void {
    const place = this.#place;
    this.#place = undefined;
    place?.lane.leave(place.begin);
    place?.begin();
  }

  /** Whether this was its first end. */
  end(answered: boolean): boolean {
    if (this.#ended) return false;
    this.#ended = true;
    if (!answered) this.#controller.abort();
    this.leaveLane();
    this.#gate.spareBytes += this.#charged;
    return true;
  }
}

export class Gate {
  held = 0;
  stopping = false;
  readonly lanes: Record<LaneName, Lane>;
  readonly #maxRequests: number;
  spareBytes: number;
  #onEmpty?: () => void;

  constructor({ maxRequests, maxBody }: Settings) {
    const cores = usableCores();
    this.lanes = {
      short: new Lane(4 * cores),
      long: new Lane(Math.max(cores, 4), Math.floor(maxRequests / 2)),
      files: new Lane(cores),
      writes: new Lane(1),
    };
    this.#maxRequests = maxRequests;
    this.spareBytes = 2 * maxBody;
  }

  /** The ticket lasts until the response is sent or abandoned. */
  admit(response: ServerResponse): Ticket | Refusal {
    if (this.stopping) return STOPPING;
    if (this.held >= this.#maxRequests) return OVERLOADED;
    this.held++;
    const ticket = new Ticket(this);
    const { socket } = response.req;
    // A request that waits behind another on its connection is not told when that closes.
    const pipelined = !response.socket;
    const end = (): void => {
      if (pipelined) socket.off('close', end);
      if (ticket.end(response.writableEnded) && !--this.held) this.#onEmpty?.();
    };
    response.on('close', end);
    if (pipelined) socket.on('close', end);
    if (socket.destroyed) end();
    return ticket;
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
