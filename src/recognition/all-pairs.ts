// Scores every query against every template, in blocks that share the pool.
import { type Crew, release } from '../native/crew.js';
import { type Range, ranges } from '../support/task.js';
import { type Batch, Block, type Matcher } from './matcher.js';

export interface DistanceMatrix {
  rows: number;
  columns: number;
  /** Row-major. A row is a query, and a column a template. */
  data: Float32Array;
}

/** Shapes that are prepared on demand. */
export interface Supply<Prepared = unknown> {
  length: number;
  slice(range: Range): Prepared[] | Promise<Prepared[]>;
}

export const supplyOf = <Prepared>(shapes: Prepared[]): Supply<Prepared> => ({
  length: shapes.length,
  slice: ({ start, end }) => shapes.slice(start, end),
});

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

/** The diagonal of a square tile, and what lies to its right. */
function* upperBlocksOf(size: number): Generator<[Range, Range]> {
  for (let row = 0; row < size; row++) {
    for (const { start, end } of ranges(size - row, BLOCK_PAIRS))
      yield [
        { start: row, end: row + 1 },
        { start: row + start, end: row + end },
      ];
  }
}

export async function withBatch<Prepared, T>(
  crew: Crew,
  matcher: Matcher<Prepared>,
  shapes: Prepared[],
  use: (batch: Batch<Prepared>) => Promise<T>,
): Promise<T> {
  const batch = await matcher.describe(crew, shapes);
  try {
    return await use(batch);
  } finally {
    release(batch.handle);
  }
}

/** One query's distances to a run of templates. */
type Visit = (row: number, firstColumn: number, distances: Float32Array) => void;

/** With one batch on both sides, a symmetric method visits only the upper half. */
function scoreTile<Prepared>(
  crew: Crew,
  matcher: Matcher<Prepared>,
  left: Batch<Prepared>,
  right: Batch<Prepared>,
  visit: Visit,
): Promise<void> {
  const [rows, columns] = [left.shapes.length, right.shapes.length];
  const blocks =
    left === right && matcher.symmetric
      ? upperBlocksOf(rows)
      : blocksOf(rows, columns, crew.threads);
  return crew.forEach(blocks, async ([down, across]) => {
    const distances = await matcher.distances(
      crew,
      new Block({ batch: left, ...down }, { batch: right, ...across }),
    );
    const width = across.end - across.start;
    for (let row = down.start, at = 0; row < down.end; row++, at += width)
      visit(row, across.start, distances.subarray(at, at + width));
  });
}

/** The distances from a batch of one. */
export async function scoreRow<Prepared>(
  crew: Crew,
  matcher: Matcher<Prepared>,
  query: Batch<Prepared>,
  templates: Batch<Prepared>,
): Promise<Float32Array> {
  const row = new Float32Array(templates.shapes.length);
  if (row.length)
    await scoreTile(crew, matcher, query, templates, (_, first, distances) =>
      row.set(distances, first),
    );
  return row;
}

/** Describes one batch of shapes at a time, so that memory does not grow with their number. */
export async function scoreAll<Prepared>(
  crew: Crew,
  matcher: Matcher<Prepared>,
  queries: Supply<Prepared>,
  templates: Supply<Prepared>,
  onScored: (pairs: number) => void = () => {},
): Promise<DistanceMatrix> {
  const [rows, columns] = [queries.length, templates.length];
  const halved = queries === templates && matcher.symmetric;
  const data = new Float32Array(rows * columns);
  for (const down of ranges(rows, matcher.batchSize)) {
    await withBatch(crew, matcher, await queries.slice(down), async (left) => {
      for (const across of ranges(columns, matcher.batchSize)) {
        const fill = (right: Batch<Prepared>): Promise<void> =>
          scoreTile(crew, matcher, left, right, (rowInTile, first, distances) => {
            const [row, column] = [down.start + rowInTile, across.start + first];
            data.set(distances, row * columns + column);
            for (let at = 0; halved && at < distances.length; at++)
              data[(column + at) * columns + row] = distances[at];
            onScored(halved ? 2 * distances.length - Number(row === column) : distances.length);
          });
        if (queries === templates && across.start === down.start) await fill(left);
        else if (!halved || across.start > down.start)
          await withBatch(crew, matcher, await templates.slice(across), fill);
      }
    });
  }
  return { rows, columns, data };
}
