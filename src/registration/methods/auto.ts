// Whatever gives the best answer: flat kernels for poses and surfaces, and EM for paired points.
import type { Fit, Model, Start } from '../../native/registration-jobs.js';
import { isWarp, type TransformKind } from '../../transform/kinds.js';
import { isSharp, UNMATCHED } from '../contest.js';
import { familyOf, modelOf } from '../models.js';
import { type Outcome, outcomeOf } from '../outcome.js';
import {
  alignFully,
  approach,
  finishPoses,
  HOVER_REACH,
  isPose,
  searchPoses,
  worthOf,
} from '../pose-search.js';
import { scaleOf } from '../poses.js';
import { bestFirst, type Pair, type Problem } from '../problem.js';
import { type Found, searchModel, searchWarp } from '../warp-search.js';
import { mixtures } from './mixtures.js';

/** Sets up to this size may turn out to be the same points, and are then matched one to one. */
const MOST_PAIRED = 5000;
const MOST_CONTROLS = 400;

/** The asked-for family, about a fit that is already close. `bend` is how far it may stray. */
function finalModel(kind: TransformKind, dimension: number, controls: number, bend: number): Model {
  return {
    ...modelOf(kind, dimension, controls),
    bend,
    anchored: true,
    bendWidth: familyOf(kind).widths[1],
  };
}

function pairUp(
  problem: Problem,
  pair: Pair,
  model: Model,
  start: Start,
  least: number,
  iterations = 40,
): Promise<Fit[]> {
  const schedule = {
    iterations,
    annealing: 0.8,
    firstWidth: 1,
    leastWidth: least * pair[1].spacing,
    unmatched: UNMATCHED,
    caution: 0,
  };
  return problem.fit('fitEm', pair, model, [start], schedule);
}

async function finishPaired(problem: Problem, kind: TransformKind, start: Fit): Promise<Fit> {
  const { whole, fixed, dimension } = problem;
  const modelFor = (bend: number): Model => finalModel(kind, dimension, MOST_CONTROLS, bend);
  if (!isSharp(start, whole, 0.5, 0.2)) {
    const fits = await Promise.all(
      [0.003, 0.05].map((bend) => pairUp(problem, whole, modelFor(bend), start, 1e-4)),
    );
    return bestFirst(fits.flat())[0];
  }
  // With no noise to smooth, a wider kernel picks up the pairs that the smooth warp fell short of.
  let fit = start;
  for (const share of [0.1, 0.25, 0.5]) {
    if (fit !== start && fit.matched > Math.min(whole[0].count, whole[1].count) - 0.7) break;
    const width = Math.max(start.width, share * fixed.spacing);
    const [wider] = await pairUp(problem, whole, modelFor(0.1), { ...fit, width }, 1e-4);
    if (fit === start || (wider.matched > fit.matched + 0.5 && isSharp(wider, whole))) fit = wider;
  }
  return fit;
}

/**
 * EM gives every point a partner that it can, and so slides partly overlapping surfaces onto each
 * other. A fit that grows outwards from where a pose already meets does not.
 */
async function grownFrom(problem: Problem, smooth: Model, pose: Start): Promise<Fit> {
  const width = 0.03 * Math.min(scaleOf(pose), 1);
  const grow = async (start: Start, bend: number): Promise<Fit> => {
    const model = { ...smooth, anchored: true, stretch: bend, bend };
    const effort = { points: 1500, iterations: 12, tolerance: 0.05 };
    return (await alignFully(problem, model, [{ ...start, width }], effort))[0];
  };
  return grow(await grow(pose, 0.03), 0.1);
}

async function finishSurfaces(
  problem: Problem,
  kind: TransformKind,
  { fit: rough, pose }: Found,
): Promise<Fit> {
  const { dimension } = problem;
  const smooth = { ...searchModel(problem, isWarp(kind)), controls: dimension === 2 ? 40 : 80 };
  const pair = await problem.thin(scaleOf(rough), dimension === 2 ? 400 : 800, { keep: false });
  const [closer] = await pairUp(problem, pair, smooth, rough, 0.35, 25);
  let [close] = await alignFully(problem, smooth, [closer], {
    points: 1500,
    iterations: 20,
    tolerance: 0.05,
  });
  if (problem.size <= MOST_PAIRED) {
    const starts = [close, closer].map((fit) => ({ ...fit, width: 0.7 * problem.fixed.spacing }));
    const tries = await Promise.all(
      starts.map((start) => pairUp(problem, problem.whole, smooth, start, 0.03)),
    );
    const [paired] = bestFirst(tries.flat());
    if (isSharp(paired, problem.whole)) return finishPaired(problem, kind, paired);
  }
  if (pose) {
    const rivals = [close, await grownFrom(problem, smooth, pose)];
    const scored = await alignFully(problem, smooth, rivals, {
      points: 1500,
      iterations: 0,
      tolerance: 0,
      hoverReach: HOVER_REACH,
    });
    close = bestFirst(rivals, (fit) => worthOf(scored[rivals.indexOf(fit)]))[0];
  }
  const model = finalModel(kind, dimension, dimension === 2 ? 150 : 200, 0.02);
  const start = { ...close, width: 2 * close.width };
  const [fit] = await alignFully(problem, model, [start], {
    points: 4000,
    iterations: 20,
    tolerance: 0.1,
  });
  return fit;
}

export async function auto(
  problem: Problem,
  kind: TransformKind,
  initial?: Start,
): Promise<Outcome> {
  if (problem.dimension > 3) return mixtures(problem, kind, initial, false);
  if (isPose(kind)) {
    const poses = initial
      ? await approach(problem, kind, initial)
      : await searchPoses(problem, kind);
    return outcomeOf(problem, kind, await finishPoses(problem, kind, poses));
  }
  const found = await searchWarp(problem, isWarp(kind), initial);
  return outcomeOf(
    problem,
    kind,
    await (found.paired
      ? finishPaired(problem, kind, found.fit)
      : finishSurfaces(problem, kind, found)),
  );
}
