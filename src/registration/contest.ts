// Starts for a deforming fit compete under EM, and their evidence ranks them.
import type { Fit, Model, Start } from '../native/registration-jobs.js';
import { distinct, isMirrored, scaleOf, uprightness } from './poses.js';
import { bestFirst, type Pair, type Problem } from './problem.js';

/** Whether `share` of the points have a partner `within` so many spacings, as chance would not. */
export function isSharp(fit: Fit, [moving, fixed]: Pair, share = 0.6, within = 0.08): boolean {
  const spacing = Math.min(fixed.spacing, scaleOf(fit) * moving.spacing);
  return fit.width < within * spacing && fit.matched > share * Math.min(moving.count, fixed.count);
}

/** The share of the smaller set that is usually expected to have no partner. */
export const UNMATCHED = 0.1;
const HEAT_ITERATIONS = 14;
const FINAL_ITERATIONS = 50;
const LEADERS = 3;

export class Contest {
  readonly #problem: Problem;
  readonly #pair: Pair;
  readonly #model: Model;
  #leaders: Fit[] = [];

  constructor(problem: Problem, pair: Pair, model: Model) {
    this.#problem = problem;
    this.#pair = pair;
    this.#model = model;
  }

  get best(): Fit {
    return this.#leaders[0];
  }

  get won(): boolean {
    return isSharp(this.best, this.#pair, 0.97);
  }

  /** Runs all starts a short way, and the most promising to the end. */
  async enter(starts: readonly Start[], finalists: number, unmatched = UNMATCHED): Promise<void> {
    const promising = this.#rank(await this.#run(starts, HEAT_ITERATIONS, unmatched), finalists);
    const finished = await this.#run(promising, FINAL_ITERATIONS, unmatched);
    // Evidence compares only under one expectation of how much is unmatched.
    this.#admit(unmatched === UNMATCHED ? finished : await this.#run(finished, 4));
  }

  /**
   * Widens the leaders' kernels again and shakes them, which frees a part that has caught on its
   * neighbour. Returns whether that helped.
   */
  async reheat(random: () => number): Promise<boolean> {
    if (this.won) return false;
    const starts = this.#leaders.flatMap((fit, place) =>
      (place ? [0.15] : [0.05, 0.1, 0.15, 0.2, 0.3]).flatMap((share) => {
        const width = share * Math.min(scaleOf(fit), 1);
        const shaken = {
          ...fit,
          width,
          affine: fit.affine.map((value) => value + 2 * width * (2 * random() - 1)),
        };
        return [{ ...fit, width }, ...(isMirrored(shaken) === isMirrored(fit) ? [shaken] : [])];
      }),
    );
    const before = this.best.score;
    this.#admit(await this.#run(starts, FINAL_ITERATIONS));
    return this.best.score > before + 1;
  }

  #admit(fits: Fit[]): void {
    this.#leaders = this.#rank([...this.#leaders, ...fits], LEADERS);
  }

  /** By evidence, with a few nats for the pose that turns least and does not mirror. */
  #rank(fits: Fit[], count: number): Fit[] {
    const usual = this.#problem.mirrorings[0];
    const worth = (fit: Fit): number =>
      fit.score + 6 * uprightness(fit) + (isMirrored(fit) === usual ? 4 : 0);
    return distinct(bestFirst(fits, worth), 0.05).slice(0, count);
  }

  #run(starts: readonly Start[], iterations: number, unmatched = UNMATCHED): Promise<Fit[]> {
    const [moving, fixed] = this.#pair;
    const thinned = moving !== this.#problem.moving;
    return this.#problem.fit('fitEm', this.#pair, this.#model, starts, {
      iterations,
      annealing: 0.9,
      firstWidth: 0.05,
      leastWidth: (thinned ? 0.35 : 0.03) * fixed.spacing,
      unmatched,
      caution: 1,
    });
  }
}
