// What a method must offer to `compare` and `distanceMatrix`.
import { boundaryOf } from '../geometry/boundary.js';
import { type Outline, sampleOutline } from '../geometry/outline.js';
import type { Frame, Shape } from '../geometry/shape.js';
import type { PairBlock } from '../native/addon.js';
import type { Crew } from '../native/crew.js';
import type { Handle } from '../native/handle.js';
import type { Range } from '../support/task.js';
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

export interface Prepared extends Outline {
  frame?: Frame;
  oriented: boolean;
}

export function prepare(shape: Shape, points: number): Prepared {
  const boundary = boundaryOf(shape);
  return { ...sampleOutline(boundary, points), frame: shape.frame, oriented: boundary.oriented };
}

/** Shapes whose descriptors are in the addon, until `handle` is released. */
export interface Batch {
  shapes: Prepared[];
  handle: Handle;
}

export interface Run extends Range {
  batch: Batch;
}

/** Every query against every template. Arrays over its pairs go one query after another. */
export class Block {
  readonly queries: Prepared[];
  readonly templates: Prepared[];
  readonly size: number;
  readonly native: PairBlock;

  constructor(rows: Run, columns: Run) {
    this.queries = rows.batch.shapes.slice(rows.start, rows.end);
    this.templates = columns.batch.shapes.slice(columns.start, columns.end);
    this.size = this.queries.length * this.templates.length;
    this.native = {
      queries: { shapes: rows.batch.handle, start: rows.start, end: rows.end },
      templates: { shapes: columns.batch.handle, start: columns.start, end: columns.end },
    };
  }

  bytePerPair(byteOf: (query: Prepared, template: Prepared, pair: number) => number): Uint8Array {
    const values = new Uint8Array(this.size);
    let pair = 0;
    for (const query of this.queries) {
      for (const template of this.templates) values[pair] = byteOf(query, template, pair++);
    }
    return values;
  }
}

export interface Matcher {
  /** How many shapes may be described at once within a modest, fixed amount of memory. */
  readonly batchSize: number;
  describe(crew: Crew, shapes: Iterable<Shape>): Promise<Batch>;
  distances(crew: Crew, block: Block): Promise<Float32Array>;
  /** The whole result, for a block of one pair. */
  compare(crew: Crew, block: Block): Promise<Comparison>;
}
