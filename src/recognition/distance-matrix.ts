import type { ShapeLike } from '../geometry/shape.js';
import { Crew, release } from '../native/crew.js';
import { checkLimit, type LimitOptions } from '../support/limits.js';
import { type Range, ranges } from '../support/task.js';
import { type Batch, Block, type Matcher, prepareAll } from './matcher.js';
import { type MatchOptions, matcherFor } from './methods.js';
import { ShapeList } from './shape-list.js';

export interface MatrixOptions extends MatchOptions, LimitOptions {
  /** The templates. Without them, the queries are matched against each other. */
  against?: readonly ShapeLike[];
}

export interface DistanceMatrix {
  rows: number;
  columns: number;
  /** Row-major. A row is a query, and a column a template. */
  data: Float32Array;
}

/** About 10 ms of work: long beside a call's overhead, and short enough to share the pool. */
const BLOCK_PAIRS = 128;

/** Cuts a tile into blocks, smaller ones where that keeps all the threads busy. */
function* blocksOf(rows: number, columns: number, threads: number): Generator<[Range, Range]> {
  const pairs = Math.min(BLOCK_PAIRS, Math.ceil((rows * columns) / threads));
  for (const columnRange of ranges(columns, pairs)) {
    const height = Math.floor(pairs / (columnRange.end - columnRange.start));
    for (const rowRange of ranges(rows, height)) yield [rowRange, columnRange];
  }
}

/** Describes one batch of shapes at a time, so that memory does not grow with their number. */
async function eachBatch(
  crew: Crew,
  matcher: Matcher,
  shapes: ShapeList,
  visit: (batch: Batch, start: number) => Promise<void>,
): Promise<void> {
  for (const range of ranges(shapes.length, matcher.batchSize)) {
    const batch = await matcher.describe(crew, await prepareAll(crew, matcher, shapes.slice(range)));
    try {
      await visit(batch, range.start);
    } finally {
      release(batch.handle);
    }
  }
}

/** The distance from every query to every template. */
export async function distanceMatrix(
  queries: readonly ShapeLike[],
  options: MatrixOptions = {},
): Promise<DistanceMatrix> {
  const matcher = matcherFor(options);
  const rows = new ShapeList('queries', queries);
  const columns = options.against === undefined ? rows : new ShapeList('against', options.against);
  checkLimit('matrixCells', rows.length * columns.length, options);

  return Crew.run(options, async (crew) => {
    for (const list of new Set([rows, columns])) await list.check(crew);
    const data = new Float32Array(rows.length * columns.length);
    let done = 0;

    const fillTile = (left: Batch, top: number, right: Batch, first: number): Promise<void> => {
      const blocks = blocksOf(left.shapes.length, right.shapes.length, crew.threads);
      return crew.forEach(blocks, async ([down, across]) => {
        const block = new Block({ batch: left, ...down }, { batch: right, ...across });
        const distances = await matcher.distances(crew, block);
        const width = block.templates.length;
        for (let row = 0; row < block.queries.length; row++) {
          const at = (top + down.start + row) * columns.length + first + across.start;
          data.set(distances.subarray(row * width, (row + 1) * width), at);
        }
        done += block.size;
        crew.report(done, data.length);
      });
    };

    await eachBatch(crew, matcher, rows, (left, top) =>
      columns === rows && left.shapes.length === rows.length
        ? fillTile(left, 0, left, 0)
        : eachBatch(crew, matcher, columns, (right, first) => fillTile(left, top, right, first)),
    );
    return { rows: rows.length, columns: columns.length, data };
  });
}
