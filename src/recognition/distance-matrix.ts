import type { ShapeLike } from '../geometry/shape.js';
import { Crew } from '../native/crew.js';
import { checkLimit, type LimitOptions } from '../support/limits.js';
import { flagOption } from '../support/options.js';
import { type DistanceMatrix, scoreAll } from './all-pairs.js';
import { type MatchOptions, matcherFor } from './methods.js';
import { rerank } from './rerank.js';
import { ShapeList } from './shape-list.js';

export interface MatrixOptions extends MatchOptions, LimitOptions {
  /** The templates. Without them, the queries are matched against each other. */
  against?: readonly ShapeLike[];
  /** Draws shapes together that share neighbours among the templates. */
  rerank?: boolean;
}

/** Without `against`, they are one and the same list. */
export function sidesOf(
  queries: readonly ShapeLike[],
  { against }: MatrixOptions,
): [ShapeList, ShapeList] {
  const rows = new ShapeList('queries', queries);
  return [rows, against === undefined ? rows : new ShapeList('against', against)];
}

/** The distance from every query to every template. */
export async function distanceMatrix(
  queries: readonly ShapeLike[],
  options: MatrixOptions = {},
): Promise<DistanceMatrix> {
  const matcher = matcherFor(options);
  const reranked = flagOption('rerank', options.rerank, false);
  const [rows, columns] = sidesOf(queries, options);
  const total =
    (rows.length + (reranked && rows !== columns ? columns.length : 0)) * columns.length;
  checkLimit('matrixCells', total, options);

  return Crew.run(options, async (crew) => {
    for (const list of new Set([rows, columns])) await list.check(crew);
    const left = rows.supply(crew, matcher);
    const right = columns === rows ? left : columns.supply(crew, matcher);
    let done = 0;
    const count = (pairs: number): void => {
      done += pairs;
      crew.report(done, total);
    };
    const matrix = await scoreAll(crew, matcher, left, right, count);
    if (reranked)
      await rerank(
        crew,
        matrix,
        left === right ? matrix : await scoreAll(crew, matcher, right, right, count),
      );
    return matrix;
  });
}
