// One request's way into the library.
import { Readable } from 'node:stream';
import type { Points } from '../geometry/point-set.js';
import { Shape, type ShapeLike } from '../geometry/shape.js';
import type { ReadOptions } from '../io/format.js';
import { readPointsOrShape, readShape } from '../io/read-file.js';
import { readShapes } from '../io/read-shapes.js';
import { about, ShapefitError } from '../support/errors.js';
import { checkLimit } from '../support/limits.js';
import { ranges, Task } from '../support/task.js';
import { Upload } from './bodies.js';
import type { LaneName, Ticket } from './gate.js';
import type { Settings } from './options.js';

export type Body = Record<string, unknown>;

export class Call {
  readonly body: Body;
  /** The request's options, with the server's own over them. */
  readonly options: Body & Required<Pick<ReadOptions, 'signal' | 'threads' | 'limits'>>;
  readonly #ticket: Ticket;

  constructor(body: Body, ticket: Ticket, { threads, limits }: Settings) {
    this.body = body;
    this.options = {
      ...body,
      signal: ticket.signal,
      limits,
      threads: Math.min(threads, Number(body.threads ?? threads)),
    };
    this.#ticket = ticket;
  }

  async shape(field: string): Promise<Shape> {
    const found: ShapeLike = await this.#read(field, this.body[field], readShape);
    return this.#keepOnly(
      field,
      about(field, () => Shape.from(found)),
    );
  }

  points(field: string): Promise<Points | ShapeLike> {
    return this.#read(field, this.body[field], readPointsOrShape);
  }

  async shapes(field: string): Promise<Shape[]> {
    const task = new Task(this.options);
    const shapes: Shape[] = [];
    for (const [at, value] of (this.body[field] as ShapeLike[]).entries()) {
      const role = `${field}[${at}]`;
      if (value instanceof Upload)
        for (const shape of await this.#read(role, value, readShapes)) shapes.push(shape);
      else shapes.push(about(role, () => Shape.from(value)));
      checkLimit('shapes', shapes.length, this.options);
      if (at % 64 === 63) await task.breathe();
    }
    return this.#keepOnly(field, shapes);
  }

  /** Lets the JSON's many small arrays die young: collecting them later takes tens of milliseconds. */
  #keepOnly<T>(field: string, converted: T): T {
    this.body[field] = converted;
    this.options[field] = converted;
    return converted;
  }

  async run<T>(lane: LaneName, work: () => Promise<T>): Promise<T> {
    await this.#ticket.moveTo(lane);
    return work();
  }

  /** Only bytes are ever read, and never a path. */
  async #read<T>(
    field: string,
    value: unknown,
    read: (bytes: Uint8Array, options: ReadOptions) => Promise<T>,
  ): Promise<T> {
    if (!(value instanceof Upload)) return value as T;
    try {
      await this.#ticket.moveTo('files');
      return await read(value.bytes, this.options);
    } catch (error) {
      throw error instanceof ShapefitError
        ? new ShapefitError(error.code, `${field}: ${error.message}`)
        : error;
    }
  }
}

/** JSON around a list of `count` items, which is made as the client takes it if it is long. */
export function listed(
  before: string,
  count: number,
  slice: (start: number, end: number) => unknown[],
  after: string,
): string | Readable {
  const PIECE = 20_000;
  function* pieces(): Generator<string> {
    yield `${before}[`;
    for (const { start, end } of ranges(count, PIECE))
      yield (start ? ',' : '') + JSON.stringify(slice(start, end)).slice(1, -1);
    yield `]${after}`;
  }
  return count > PIECE ? Readable.from(pieces(), { objectMode: false }) : [...pieces()].join('');
}
