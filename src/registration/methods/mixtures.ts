// Jian and Vemuri's registration: L-BFGS on the distance between two mixtures, at falling widths.
import type { Fit, Start } from '../../native/registration-jobs.js';
import { isWarp, type TransformKind } from '../../transform/kinds.js';
import { modelOf } from '../models.js';
import { type Outcome, outcomeOf } from '../outcome.js';
import type { Problem } from '../problem.js';
import { levels, localStart } from './annealing.js';

/** Below a sample's spacing, a mixture is a set of spikes: only the same points still meet. */
const SAME_POINTS = 0.25;

export async function mixtures(
  problem: Problem,
  kind: TransformKind,
  initial: Start | undefined,
  correlation: boolean,
): Promise<Outcome> {
  const model = modelOf(kind, problem.dimension, 150);
  const schedule = { correlation, lambda: 0.003, iterations: 60 };
  let start = await localStart(problem, kind, initial);
  let fit: Fit | undefined;
  for await (const { pair, last, thinned } of levels(problem, start, isWarp(kind) ? 1600 : 6400)) {
    const { spacing } = pair[1];
    const goesOn = (): boolean =>
      start.width > (last ? 0.6 : 0.8) * spacing ||
      (last && (!fit || (!thinned && -fit.score < SAME_POINTS && start.width > 0.04 * spacing)));
    while (goesOn()) {
      [fit] = await problem.fit('fitMixtures', pair, model, [start], schedule);
      start = { ...fit, width: 0.6 * fit.width };
    }
  }
  const last = fit as Fit;
  return outcomeOf(problem, kind, last, 0 - last.score);
}
