// The few nearest templates of each of many queries, gathered from tiles in any order.
import { lengthOf, type Tile } from './tiling.js';

export interface Nearest {
  rows: number;
  k: number;
  /** Row-major, nearest first: the places of the templates, or -1 where there are too few. */
  indices: Int32Array;
  distances: Float32Array;
}

export const noneYet = (rows: number, k: number): Nearest => ({
  rows,
  k,
  indices: new Int32Array(rows * k).fill(-1),
  distances: new Float32Array(rows * k).fill(Infinity),
});

/** Of templates in one group, only the nearest is kept. Without groups, each is its own. */
export type GroupOf = (column: number) => number;
const alone: GroupOf = (column) => column;

/** Offering the same again changes nothing. Of equal distances, the first template wins. */
function offer(
  { k, indices, distances }: Nearest,
  row: number,
  column: number,
  distance: number,
  groupOf: GroupOf,
): void {
  const beats = (at: number): boolean =>
    distance < distances[at] || (distance === distances[at] && column < indices[at]);
  const first = row * k;
  let at = first + k - 1;
  if (!beats(at)) return;
  for (let other = first; other < at && indices[other] >= 0; other++)
    if (groupOf(indices[other]) === groupOf(column)) at = other;
  if (!beats(at)) return;
  for (; at > first && beats(at - 1); at--) {
    indices[at] = indices[at - 1];
    distances[at] = distances[at - 1];
  }
  indices[at] = column;
  distances[at] = distance;
}

/** A tile's nearest for its rows, and then for its columns if it is mirrored. */
export function leadersOf(tile: Tile, data: Float32Array, k: number, groupOf = alone): Nearest[] {
  const [height, width] = [lengthOf(tile.rows), lengthOf(tile.columns)];
  const [forRows, forColumns] = [
    noneYet(height, Math.min(k, width)),
    noneYet(tile.mirrored ? width : 0, Math.min(k, height)),
  ];
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++, at++) {
      if (!tile.diagonal || row !== column)
        offer(forRows, row, tile.columns.start + column, data[at], groupOf);
      if (tile.mirrored) offer(forColumns, column, tile.rows.start + row, data[at], groupOf);
    }
  }
  return [forRows, forColumns];
}

export function mergeLeaders(whole: Nearest, tile: Tile, parts: Nearest[], groupOf = alone): void {
  for (const [side, { k, indices, distances }] of parts.entries()) {
    const { start } = side ? tile.columns : tile.rows;
    for (let at = 0; at < indices.length; at++) {
      if (indices[at] >= 0)
        offer(whole, start + Math.floor(at / k), indices[at], distances[at], groupOf);
    }
  }
}
