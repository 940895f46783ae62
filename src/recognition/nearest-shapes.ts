import type { ShapeLike } from '../geometry/shape.js';
import { Crew } from '../native/crew.js';
import { checkLimit } from '../support/limits.js';
import { COUNT, numberOption } from '../support/options.js';
import { scoreAll, supplyOf } from './all-pairs.js';
import { type MatrixOptions, sidesOf } from './distance-matrix.js';
import { leadersOf, mergeLeaders, type Nearest, noneYet } from './leaders.js';
import { matcherFor } from './methods.js';
import type { ShapeList } from './shape-list.js';
import { cellsOf, Tiling } from './tiling.js';

export interface NearestOptions extends Omit<MatrixOptions, 'rerank'> {
  /** How many to keep for each query: 10 by default, and no more than there are. */
  k?: number;
}

export function countToKeep(rows: ShapeList, columns: ShapeList, options: NearestOptions): number {
  const others = Math.max(columns.length - Number(rows === columns), 0);
  const k = Math.min(numberOption('k', options.k, 10, COUNT), others);
  checkLimit('matrixCells', 2 * rows.length * k, options);
  return k;
}

/** Each query's nearest templates, without holding the matrix. No shape is its own neighbour. */
export async function nearestShapes(
  queries: readonly ShapeLike[],
  options: NearestOptions = {},
): Promise<Nearest> {
  const matcher = matcherFor(options);
  const [rows, columns] = sidesOf(queries, options);
  const nearest = noneYet(rows.length, countToKeep(rows, columns, options));
  return Crew.run(options, async (crew) => {
    for (const list of new Set([rows, columns])) await list.check(crew);
    let done = 0;
    for (const tile of new Tiling(
      rows.length,
      rows === columns ? undefined : columns.length,
      matcher.symmetric,
    ).tiles()) {
      const left = supplyOf(await rows.supply(crew, matcher).slice(tile.rows));
      const right = tile.diagonal
        ? left
        : supplyOf(await columns.supply(crew, matcher).slice(tile.columns));
      const { data } = await scoreAll(crew, matcher, left, right);
      mergeLeaders(nearest, tile, leadersOf(tile, data, nearest.k));
      done += cellsOf(tile);
      crew.report(done, rows.length * columns.length);
    }
    return nearest;
  });
}
