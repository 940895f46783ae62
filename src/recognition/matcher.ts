// What a method must offer to `compare` and `distanceMatrix`.
import type { Shape } from '../geometry/shape.js';
import type { PairBlock } from '../native/addon.js';
import type { Crew } from '../native/crew.js';
import type { Handle } from '../native/handle.js';
import type { Range, Task } from '../support/task.js';
import type { Transform } from '../transform/transform.js';

export interface PointMatch {
  /** A point of the query, in its coordinates. */
  from: number[];
  /** Its partner on the template, in the template's coordinates. */
  to: number[];
  /** From 0 to 1: how closely the transform brings the two together. */
  weight: number;
}

export interface Comparison {
  /** 0 for the same shape; larger means less alike. */
  distance: number;
  mirrored: boolean;
  /** The parts that the distance is made of. */
  scores: Record<string, number>;
  /** From the query's coordinates to the template's. */
  transform: Transform;
  matches: PointMatch[];
}

/** Shapes whose descriptors are in the addon, until `handle` is released. */
export interface Batch<Prepared = unknown> {
  shapes: Prepared[];
  handle: Handle;
}

export interface Run<Prepared> extends Range {
  batch: Batch<Prepared>;
}

/** Every query against every template. Arrays over its pairs go one query after another. */
export class Block<Prepared = unknown> {
  readonly queries: Prepared[];
  readonly templates: Prepared[];
  readonly size: number;
  readonly native: PairBlock;

  constructor(rows: Run<Prepared>, columns: Run<Prepared>) {
    this.queries = rows.batch.shapes.slice(rows.start, rows.end);
    this.templates = columns.batch.shapes.slice(columns.start, columns.end);
    this.size = this.queries.length * this.templates.length;
    this.native = {
      queries: { shapes: rows.batch.handle, start: rows.start, end: rows.end },
      templates: { shapes: columns.batch.handle, start: columns.start, end: columns.end },
    };
  }

  /** Fills `values`. */
  perPair<Values extends Uint8Array | Float32Array>(
    values: Values,
    make: (query: Prepared, template: Prepared, pair: number) => number,
  ): Values {
    let pair = 0;
    for (const query of this.queries) {
      for (const template of this.templates) values[pair] = make(query, template, pair++);
    }
    return values;
  }
}

export interface Matcher<Prepared = unknown> {
  /** How many shapes may be described at once within a modest, fixed amount of memory. */
  readonly batchSize: number;
  /** Whether a query and a template may change places, with no effect on the distance. */
  readonly symmetric: boolean;
  prepare(shape: Shape): Prepared;
  describe(crew: Crew, shapes: Prepared[]): Promise<Batch<Prepared>>;
  distances(crew: Crew, block: Block<Prepared>): Promise<Float32Array>;
  compare(crew: Crew, query: Prepared, template: Prepared): Promise<Comparison>;
}

export async function prepareAll<Prepared>(
  task: Task,
  matcher: Matcher<Prepared>,
  shapes: Iterable<Shape>,
): Promise<Prepared[]> {
  const prepared: Prepared[] = [];
  for (const shape of shapes) {
    prepared.push(matcher.prepare(shape));
    await task.breathe();
  }
  return prepared;
}
