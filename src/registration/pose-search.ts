// Finds a rigid or similar pose from nothing, and refines one from nearby.
import type { Fit, Model, Start } from '../native/registration-jobs.js';
import { modelOf } from './models.js';
import {
  betweenFrames,
  centred,
  distinct,
  isMirrored,
  isNear,
  principalStarts,
  scaleOf,
  startFrom,
  uprightness,
  withScale,
} from './poses.js';
import { bestFirst, type Pair, type Problem } from './problem.js';

export type PoseKind = 'rigid' | 'similarity';
export const isPose = (kind: string): kind is PoseKind => kind === 'rigid' || kind === 'similarity';

/** About `count` moving points that can meet the fixed set, which may be the smaller. */
function withFewer(problem: Problem, [moving, fixed]: Pair, count: number): Pair {
  return [problem.pick(moving, Math.ceil(count * Math.max(1, moving.count / fixed.count))), fixed];
}

/** Settles fits on two thinned samples, whose spacing sets every width. */
function alignThinned(
  problem: Problem,
  pair: Pair,
  model: Model,
  starts: readonly Start[],
  iterations: number,
  hoverReach = 0,
): Promise<Fit[]> {
  const { spacing } = pair[1];
  return problem.fit('fitSurfaces', pair, model, starts, {
    iterations,
    annealing: 0.75,
    lastWidth: 0.4 * spacing,
    leastWidth: 0.25 * spacing,
    scoreWidth: 0.17 * spacing,
    tolerance: 0.1,
    hoverReach,
  });
}

/** Settles fits against all of the fixed set, down to its noise. */
export async function alignFully(
  problem: Problem,
  model: Model,
  starts: readonly Start[],
  {
    points,
    iterations,
    tolerance,
    hoverReach = 0,
  }: { points: number; iterations: number; tolerance: number; hoverReach?: number },
): Promise<Fit[]> {
  const { fixed } = problem;
  const width = Math.min(Math.max(fixed.spacing, 0.015 * Math.min(scaleOf(starts[0]), 1)), 0.15);
  return problem.fit('fitSurfaces', [problem.pick(problem.moving, points), fixed], model, starts, {
    iterations,
    annealing: 0.5,
    lastWidth: width,
    leastWidth: Math.min(0.05 * fixed.spacing, width),
    scoreWidth: 0.35 * width,
    tolerance,
    hoverReach,
  });
}

/** In radii of the fixed set. */
export const HOVER_REACH = 0.3;

/** A room fits itself turned round, but its furniture then hangs over the other's bare floor. */
const trustIn = ({ matched, hovering }: Fit): number =>
  (matched + 1) / (matched + 1 + 6 * hovering);

export const worthOf = (fit: Fit): number => fit.score * trustIn(fit);

/** A smaller scale covers less of the fixed set. Ties go to the pose that turns least. */
function rank(problem: Problem, fits: Fit[], count: number): Fit[] {
  // What hovers tells poses apart that differ much, but is only noise between near ones.
  const trust = (fit: Fit): number =>
    Math.max(trustIn(fit), ...fits.filter((other) => isNear(fit, other, 0.25)).map(trustIn));
  const worth = (fit: Fit): number =>
    fit.score *
    trust(fit) *
    Math.sqrt(Math.min(scaleOf(fit), 1)) *
    (1 + 1e-4 * uprightness(fit) + (isMirrored(fit) === problem.mirrorings[0] ? 2e-3 : 0));
  return distinct(bestFirst(fits, worth), 0.1).slice(0, count);
}

/** The sets may be of one size, in one unit, or sampled alike; or the scale lies near these. */
function scalesToTry({ moving, fixed, trueScale }: Problem, kind: PoseKind): number[] {
  if (kind === 'rigid') return [trueScale];
  const guesses = [
    trueScale,
    1,
    fixed.spacing / moving.spacing,
    0.78,
    1.28,
    0.6,
    1.65,
    0.46,
    2.15,
    0.35,
  ];
  const scales: number[] = [];
  for (const guess of guesses) {
    if (
      guess > 0.03 &&
      guess < 30 &&
      scales.every((scale) => Math.abs(Math.log(guess / scale)) > 0.07)
    )
      scales.push(guess);
  }
  return scales;
}

/** How many points are thinned to, vote, and try a pose; and how many poses pass each stage. */
interface Effort {
  thinned: number;
  voters: number;
  trying: number;
  checking: number;
  poses: [voted: number, tried: number, checked: number];
}

const QUICK: Effort = { thinned: 300, voters: 60, trying: 96, checking: 200, poses: [16, 4, 2] };
/** Where little overlaps, few of the points count, so there must be more of them. */
const THOROUGH: Effort = {
  thinned: 1000,
  voters: 200,
  trying: 500,
  checking: 1500,
  poses: [120, 20, 8],
};
/** A score that no false pose is likely to reach. */
const CONVINCING = 0.2;

const check = (problem: Problem, model: Model, poses: Fit[], effort: Effort): Promise<Fit[]> =>
  alignFully(problem, model, poses, {
    points: effort.checking,
    iterations: 4,
    tolerance: 0.1,
    hoverReach: HOVER_REACH,
  });

async function posesAtScale(
  problem: Problem,
  model: Model,
  scale: number,
  effort: Effort,
): Promise<Fit[]> {
  const [voted, tried, checked] = effort.poses;
  const { dimension } = problem;
  const pair = await problem.thin(scale, effort.thinned / (dimension === 2 ? 2 : 1), {
    metrics: true,
  });
  const wide = 0.3 * Math.min(scale, 1);
  const startsFor = async (mirrored: boolean): Promise<Start[]> => {
    const [moving, fixed] = pair.map((sample) => sample.handle);
    const { poses } = await problem.crew.call('votePoses', {
      moving,
      fixed,
      scale,
      mirrored,
      voters: effort.voters,
      poses: voted,
    });
    const asGiven = betweenFrames(problem, centred(dimension, 1, mirrored));
    const guesses = [
      ...principalStarts(problem, scale, mirrored, wide),
      startFrom(centred(dimension, scale, mirrored), wide),
      ...(scale === problem.trueScale && asGiven.flat().every((value) => Math.abs(value) < 1e6)
        ? [startFrom(asGiven, wide / 2)]
        : []),
    ];
    const nearer = await alignThinned(problem, withFewer(problem, pair, 32), model, guesses, 5);
    return [...poses, ...nearer].map(({ affine }) => ({
      affine,
      width: Math.min(0.7 * pair[1].spacing, wide),
    }));
  };
  const starts = (await Promise.all(problem.mirrorings.map(startsFor))).flat();
  // Anything fits once it has shrunk enough, and other scales get their own turn.
  const nearScale = (fits: Fit[]): Fit[] =>
    fits.map((fit) =>
      Math.abs(Math.log(scaleOf(fit) / scale)) < 0.35
        ? fit
        : { ...fit, ...withScale(fit, scale), score: 0 },
    );
  const rough = await alignThinned(
    problem,
    withFewer(problem, pair, effort.trying),
    model,
    starts,
    8,
    HOVER_REACH,
  );
  const again = rank(problem, nearScale(rough), tried).map((fit) => ({
    ...fit,
    width: Math.max(fit.width, 0.6 * pair[1].spacing),
  }));
  const best = rank(
    problem,
    nearScale(await alignThinned(problem, pair, model, again, 12, HOVER_REACH)),
    checked,
  );
  const contenders = best.filter(({ score }) => score >= 0.3 * best[0].score);
  return nearScale(await check(problem, model, contenders, effort));
}

/** A copy of the fixed set shows itself at once, by its principal directions. */
async function copies(problem: Problem, model: Model, scale: number): Promise<Fit[]> {
  if (problem.moving.count !== problem.fixed.count || Math.abs(scale - 1) > 1e-3) return [];
  const width = Math.min(0.05 * problem.fixed.spacing, 1e-3);
  const starts = problem.mirrorings.flatMap((mirrored) => [
    startFrom(centred(problem.dimension, scale, mirrored), width),
    ...principalStarts(problem, scale, mirrored, width),
  ]);
  const fits = await alignFully(problem, model, starts, {
    points: 64,
    iterations: 0,
    tolerance: 0,
  });
  return rank(
    problem,
    fits.filter(({ score }) => score > 0.97),
    8,
  );
}

/** Where little overlaps, a pose can come to rest a few degrees short. A wider kernel frees it. */
async function freed(problem: Problem, model: Model, poses: Fit[]): Promise<Fit[]> {
  const pair = await problem.thin(scaleOf(poses[0]), 2000, { metrics: true });
  const starts = poses.flatMap((pose) =>
    [0.7, 2].map((share) => ({ ...pose, width: share * pair[1].spacing })),
  );
  const fits = await alignThinned(problem, pair, model, starts, 20);
  return check(problem, model, distinct(bestFirst(fits), 0.02), THOROUGH);
}

/** The likeliest few poses, best first. A score is the share of moving points on the fixed set. */
export async function searchPoses(problem: Problem, kind: PoseKind): Promise<Fit[]> {
  const model = modelOf(kind, problem.dimension);
  const found = await copies(problem, model, kind === 'rigid' ? problem.trueScale : 1);
  const reached = (score: number): boolean => found.some((fit) => fit.score > score);
  for (const scale of scalesToTry(problem, kind)) {
    if (!reached(0.9)) found.push(...(await posesAtScale(problem, model, scale, QUICK)));
  }
  const convinces = (fit: Fit): boolean =>
    fit.score > CONVINCING && (trustIn(fit) > 0.6 || fit.score > 0.9);
  if (!found.some(convinces) && problem.size > QUICK.thinned) {
    for (const scale of scalesToTry(problem, kind).slice(0, 2))
      found.push(...(await posesAtScale(problem, model, scale, THOROUGH)));
    if (!found.some(convinces))
      found.push(...(await freed(problem, model, rank(problem, found, 3))));
  }
  const poses = rank(problem, found, 6);
  return kind === 'rigid'
    ? poses.map((pose) => ({ ...pose, ...withScale(pose, problem.trueScale) }))
    : poses;
}

/** Finishes the best pose, and any that a small sample could not tell from it. */
export async function finishPoses(
  problem: Problem,
  kind: PoseKind,
  poses: readonly Fit[],
): Promise<Fit> {
  const close = poses.filter((pose) => worthOf(pose) >= 0.9 * worthOf(poses[0]));
  const points = Math.min(
    Math.max(Math.ceil(400 / Math.max(poses[0].score, 0.08)), Math.ceil(problem.moving.count / 50)),
    30_000,
  );
  const fits = await alignFully(problem, modelOf(kind, problem.dimension), close, {
    points,
    iterations: 40,
    tolerance: 0.05,
    hoverReach: close.length > 1 ? HOVER_REACH : 0,
  });
  return rank(problem, fits, 1)[0];
}

/** From a pose that may be tens of degrees off, or already right. */
export async function approach(problem: Problem, kind: PoseKind, start: Start): Promise<Fit[]> {
  const scale = scaleOf(start);
  const pair = await problem.thin(scale, 200, { metrics: true });
  const widths = [0.3 * Math.min(scale, 1), 0.4 * pair[1].spacing];
  const starts = widths.map((width) => ({ ...start, width }));
  const model = modelOf(kind, problem.dimension);
  const nearer = rank(
    problem,
    await alignThinned(problem, withFewer(problem, pair, 128), model, starts, 30),
    1,
  );
  const [moved, stayed] = await alignFully(problem, model, [...nearer, starts[1]], {
    points: 128,
    iterations: 0,
    tolerance: 0,
  });
  // Thinned samples mislead where little overlaps, so a start that is good already also goes on.
  return stayed.score > 0.5 * moved.score
    ? [moved, { ...stayed, score: moved.score }]
    : [{ ...moved, score: nearer[0].score }];
}
