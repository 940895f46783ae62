// Information point set registration: shape contexts, then correntropy, then a thin plate.
import { SAMPLE_SIZE } from '../geometry/outline.js';
import type { Shape } from '../geometry/shape.js';
import type { Jobs } from '../native/addon.js';
import type { Crew } from '../native/crew.js';
import { alignment } from './alignment.js';
import { allowedConditions, cheapestCondition, isMirrored } from './conditions.js';
import { type Batch, Block, type Comparison, type Matcher } from './matcher.js';
import { type Prepared, prepare } from './prepared.js';
import type { Settings } from './settings.js';

const ASSIGNMENT = 0;
const AFFINE = 1;
const WARP = 2;

interface Measures {
  chiSquare: number;
  affineCorrentropy: number;
  warpCorrentropy: number;
}

interface Score {
  lastStage: number;
  distance(measures: Measures): number;
}

export const SHAPE_CONTEXT: Score = {
  lastStage: ASSIGNMENT,
  distance: ({ chiSquare }) => chiSquare,
};

export const CORRENTROPY: Score = {
  lastStage: AFFINE,
  distance: ({ affineCorrentropy }) => Math.max(0, 1 - affineCorrentropy),
};

/** Equation 8 upside down, so that equal shapes give 0. */
export const COMBINED: Score = {
  lastStage: WARP,
  distance: ({ chiSquare, warpCorrentropy }) => chiSquare / warpCorrentropy,
};

function measuresOf(measures: Float32Array, pair: number): Measures {
  return {
    chiSquare: measures[3 * pair],
    affineCorrentropy: measures[3 * pair + 1],
    warpCorrentropy: measures[3 * pair + 2],
  };
}

export class ContextMatcher implements Matcher<Prepared> {
  readonly batchSize: number;
  readonly symmetric = false;
  readonly #score: Score;
  readonly #settings: Settings;
  readonly #mirror: boolean;

  constructor(score: Score, settings: Settings, mirror: boolean) {
    const { points, rings, sectors } = settings;
    const mostBytes = 4 * points * (Math.min(points, rings * sectors) + 8) + 2000;
    this.batchSize = Math.ceil(12e6 / mostBytes);
    this.#score = score;
    this.#settings = settings;
    this.#mirror = mirror;
  }

  prepare(shape: Shape): Prepared {
    return prepare(shape, this.#settings.points);
  }

  async describe(crew: Crew, shapes: Prepared[]): Promise<Batch<Prepared>> {
    const settings = this.#settings;
    const size = SAMPLE_SIZE * settings.points;
    const samples = new Float32Array(shapes.length * size);
    for (const [index, shape] of shapes.entries()) samples.set(shape.samples, index * size);
    return { shapes, handle: (await crew.call('describeContexts', { samples, settings })).shapes };
  }

  async distances(crew: Crew, block: Block<Prepared>): Promise<Float32Array> {
    const conditions = await this.#chooseConditions(crew, block);
    const { measures } = await this.#fit(crew, block, conditions, false);
    return new Float32Array(block.size).map((_, pair) =>
      this.#score.distance(measuresOf(measures, pair)),
    );
  }

  async compare(crew: Crew, query: Prepared, template: Prepared): Promise<Comparison> {
    const batch = crew.keep(await this.describe(crew, [query, template]));
    const block = new Block({ batch, start: 0, end: 1 }, { batch, start: 1, end: 2 });
    const conditions = await this.#chooseConditions(crew, block);
    const fit = await this.#fit(crew, block, conditions, true);
    const measures = measuresOf(fit.measures, 0);
    const { warpCorrentropy, ...beforeWarp } = measures;
    return {
      distance: Math.fround(this.#score.distance(measures)),
      mirrored: isMirrored(conditions[0], query, template),
      scores: this.#score.lastStage === WARP ? { ...beforeWarp, warpCorrentropy } : beforeWarp,
      ...alignment(query, template, fit),
    };
  }

  async #chooseConditions(crew: Crew, block: Block<Prepared>): Promise<Uint8Array> {
    const allowed = block.perPair(new Uint8Array(block.size), (a, b) =>
      allowedConditions(a, b, this.#mirror),
    );
    const { costs } = await crew.call('conditionCosts', { ...block.native, allowed });
    return block.perPair(new Uint8Array(block.size), (a, b, pair) =>
      cheapestCondition(costs, pair, a, b),
    );
  }

  #fit(
    crew: Crew,
    block: Block<Prepared>,
    conditions: Uint8Array,
    detailed: boolean,
  ): Promise<Jobs['fitPairs'][1]> {
    // A detailed result has a transform, whatever its score needs.
    const lastStage = Math.max(this.#score.lastStage, detailed ? AFFINE : ASSIGNMENT);
    const settings = this.#settings;
    return crew.call('fitPairs', { ...block.native, conditions, lastStage, detailed, settings });
  }
}
