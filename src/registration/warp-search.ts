// Finds an affine map or a smooth warp, from any pose or from a given one.
import type { Fit, Model, Start } from '../native/registration-jobs.js';
import { seeded } from '../support/random.js';
import { Contest, isSharp, UNMATCHED } from './contest.js';
import { modelOf } from './models.js';
import { alignFully, searchPoses } from './pose-search.js';
import { centred, principalStarts, scaleOf, startFrom, uprightness } from './poses.js';
import { bestFirst, type Pair, type Problem } from './problem.js';

/** Sets up to this size are first matched point for point. */
const MATCHED_AS_THEY_ARE = 400;
const MUCH_UNMATCHED = 0.4;

export interface Found {
  fit: Fit;
  /** Whether the sets are the same points, each with one partner, and not just the same figure. */
  paired: boolean;
  /** The start that was given, or the best that does not deform. */
  pose?: Start;
}

export function searchModel({ dimension }: Problem, bends: boolean): Model {
  return modelOf(bends ? 'gaussian' : 'affine', dimension, 20 * (dimension - 1));
}

/** For a set with parts missing or clutter about it: other scales, and centres that differ. */
function scatteredStarts(problem: Problem, random: () => number, count: number): Start[] {
  const { moving, fixed, trueScale, dimension } = problem;
  const likely = [1, fixed.spacing / moving.spacing, Math.min(Math.max(trueScale, 0.4), 2.5)];
  const turns = problem.mirrorings.flatMap((mirrored) => principalStarts(problem, 1, mirrored, 1));
  const upright = turns.filter((turn) => uprightness(turn) > 0.7);
  return Array.from({ length: count }, (_, index) => {
    const choices = index % 2 && upright.length ? upright : turns;
    const { affine } = choices[(index >> 1) % choices.length];
    const scale = Math.min(
      Math.max(likely[index % 3] * Math.exp(0.3 * (2 * random() - 1)), 0.2),
      5,
    );
    const shift = 0.6 * Math.max(scale, 1);
    return {
      affine: affine.map((value, at) =>
        at < dimension ** 2 ? scale * value : shift * (2 * random() - 1),
      ),
      width: 0.2 * Math.min(scale, 1),
    };
  });
}

async function compete(
  problem: Problem,
  pair: Pair,
  model: Model,
  starts: Start[],
  anyPose: boolean,
): Promise<Fit> {
  const contest = new Contest(problem, pair, model);
  const random = seeded(1);
  await contest.enter(starts, 5);
  const affordable = Math.ceil(80 * Math.min(1, 2e4 / (pair[0].count * pair[1].count)));
  for (const unmatched of anyPose
    ? [UNMATCHED, MUCH_UNMATCHED, UNMATCHED, MUCH_UNMATCHED]
    : [MUCH_UNMATCHED]) {
    const improved = await contest.reheat(random);
    if (contest.won || (!improved && isSharp(contest.best, pair))) return contest.best;
    const more = anyPose ? scatteredStarts(problem, random, affordable) : starts;
    const narrowing = unmatched === UNMATCHED ? 1 : 0.7;
    await contest.enter(
      more.map((start) => ({ ...start, width: narrowing * start.width })),
      8,
      unmatched,
    );
  }
  await contest.reheat(random);
  return contest.best;
}

/** Fits from different samples, judged on the same ones by how much of the fixed set they cover. */
async function closest(problem: Problem, model: Model, fits: Fit[]): Promise<Fit> {
  if (fits.length === 1) return fits[0];
  const scored = await alignFully(problem, model, fits, {
    points: 1000,
    iterations: 0,
    tolerance: 0,
  });
  return bestFirst(
    fits,
    (fit) => scored[fits.indexOf(fit)].score * Math.sqrt(Math.min(scaleOf(fit), 1)),
  )[0];
}

export async function searchWarp(
  problem: Problem,
  bends: boolean,
  initial?: Start,
): Promise<Found> {
  const { dimension, whole, size } = problem;
  const model = searchModel(problem, bends);
  const near = (pose: Start, shares: number[]): Start[] =>
    shares.map((share) => ({ ...pose, width: share * Math.min(scaleOf(pose), 1) }));
  const centres = (mirrored: boolean): Start[] => [
    startFrom(centred(dimension, 1, mirrored), 0.3),
    ...principalStarts(problem, 1, mirrored, 0.3),
  ];
  if (size <= MATCHED_AS_THEY_ARE) {
    // Most sets come about upright, and a fit that pairs every point needs no rival.
    const contest = new Contest(problem, whole, model);
    await contest.enter(near(initial ?? centres(problem.mirrorings[0])[0], [0.3]), 1);
    if (contest.won) return { fit: contest.best, paired: true };
  }
  const poses = initial ? [initial] : await searchPoses(problem, 'similarity');
  const starts = initial
    ? near(initial, [0.5, 0.25, 0.1, 0.04])
    : [
        ...problem.mirrorings.flatMap(centres),
        ...poses.flatMap((pose) => near(pose, [0.06, 0.15])),
      ];

  const fits =
    size <= MATCHED_AS_THEY_ARE ? [await compete(problem, whole, model, starts, !initial)] : [];
  const sampledAlike = size < 1.25 * Math.min(whole[0].count, whole[1].count) || size < 40;
  if (fits.length && (sampledAlike || isSharp(fits[0], whole)))
    return { fit: fits[0], paired: true };

  // Where the sizes differ much, a part may be meeting a whole, and the cells must allow for that.
  const scale = scaleOf(poses[0]);
  for (const tried of Math.abs(Math.log(scale)) > 0.3 && !initial ? [scale, 1] : [scale]) {
    const pair = await problem.thin(tried, dimension === 2 ? 120 : 200, { keep: false });
    fits.push(await compete(problem, pair, model, starts, !initial));
  }
  return { fit: await closest(problem, model, fits), paired: false, pose: poses[0] };
}
