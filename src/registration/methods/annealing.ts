// What the local methods share: where they start, and the samples that suit each kernel width.
import type { Start } from '../../native/registration-jobs.js';
import { isWarp, type TransformKind } from '../../transform/kinds.js';
import { isPose, searchPoses } from '../pose-search.js';
import { scaleOf } from '../poses.js';
import type { Pair, Problem } from '../problem.js';
import { searchWarp } from '../warp-search.js';

/** A pose that was searched for is near, and a wide kernel would only lose it. */
export async function localStart(
  problem: Problem,
  kind: TransformKind,
  initial?: Start,
): Promise<Start> {
  if (initial) return { ...initial, width: 0.3 * Math.min(scaleOf(initial), 1) };
  const found = isPose(kind)
    ? (await searchPoses(problem, kind))[0]
    : (await searchWarp(problem, isWarp(kind))).fit;
  return { ...found, width: Math.max(2 * found.width, 0.03 * Math.min(scaleOf(found), 1)) };
}

/** Ever finer samples, ending with the whole sets unless those are large or unequally dense. */
export async function* levels(
  problem: Problem,
  start: Start,
  most: number,
): AsyncGenerator<{ pair: Pair; last: boolean; thinned: boolean }> {
  const scale = scaleOf(start);
  const ratio = (scale * problem.moving.spacing) / problem.fixed.spacing;
  const keep = ratio > 1 / 1.6 && ratio < 1.6;
  for (let count = keep && problem.size <= 400 ? 400 : 100; ; count *= 4) {
    const last = count >= Math.min(problem.size, most);
    yield {
      pair: await problem.thin(scale, count, { keep }),
      last,
      thinned: !keep || problem.size > count,
    };
    if (last) return;
  }
}
