// The coherent point drift family: one run of EM, on ever finer samples.
import type { Fit, Start } from '../../native/registration-jobs.js';
import type { TransformKind } from '../../transform/kinds.js';
import { UNMATCHED } from '../contest.js';
import { familyOf, modelOf } from '../models.js';
import { type Outcome, outcomeOf } from '../outcome.js';
import type { Problem } from '../problem.js';
import { levels, localStart } from './annealing.js';

export async function em(problem: Problem, kind: TransformKind, initial?: Start): Promise<Outcome> {
  const { dimension } = problem;
  const fineControls = familyOf(kind).controls(dimension);
  let fit = (await localStart(problem, kind, initial)) as Fit;
  for await (const { pair, last, thinned } of levels(problem, fit, 6400)) {
    const { spacing } = pair[1];
    const run = async (controls: number, leastWidth: number, iterations: number): Promise<void> => {
      const schedule = {
        iterations,
        annealing: 0.85,
        firstWidth: 0.1,
        leastWidth,
        unmatched: UNMATCHED,
        caution: 1,
      };
      [fit] = await problem.fit('fitEm', pair, modelOf(kind, dimension, controls), [fit], schedule);
    };
    // While the kernel is wide, few controls do as well as many.
    await run(10 * dimension, (thinned ? 0.7 : 0.35) * spacing, 40);
    if (last) await run(fineControls, (thinned ? 0.7 : 1e-4) * spacing, 60);
  }
  return outcomeOf(problem, kind, fit, -fit.score / Math.max(fit.matched, 1));
}
