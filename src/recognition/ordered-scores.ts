// From the raw measures of cpp/ordered/figure.hpp to distances.
import { holeShare, perimeterOf } from './sketch.js';

export const MEASURES = ['outline', 'innerDistance', 'closed', 'hull', 'core', 'correntropy', 'holes'] as const;
type Measure = (typeof MEASURES)[number];
const [INNER_DISTANCE, CORRENTROPY, HOLES] = [1, 5, 6];

export interface OrderedScore {
  measures: readonly Measure[];
  /** A pair's measures begin at `first`; `a` and `b` are its sketches. */
  distance(measures: Float32Array, first: number, a: Int16Array, b: Int16Array): number;
}

/** Holes count by their size, so that the pinholes of a poor mask change little. */
function withHoles(cost: number, unmatched: number, a: Int16Array, b: Int16Array): number {
  return unmatched ? Math.sqrt(cost * cost + 0.09 * unmatched * unmatched * Math.max(holeShare(a), holeShare(b))) : cost;
}

export const INNER: OrderedScore = {
  measures: ['innerDistance', 'holes'],
  distance: (measures, first, a, b) => withHoles(measures[first + INNER_DISTANCE], measures[first + HOLES], a, b),
};

/** Of the five views' costs in their geometric mean. */
const WEIGHTS = [0.3, 0.15, 0.2, 0.13, 0.22];
/** Added to each cost, so that one view in which two shapes agree does not decide alone. */
const FLOOR = 0.04;

export const FUSED: OrderedScore = {
  measures: MEASURES,
  distance(measures, first, a, b) {
    let logarithm = 0;
    for (let view = 0; view < WEIGHTS.length; view++) logarithm += WEIGHTS[view] * Math.log(1 + measures[first + view] / FLOOR);
    // Two of a kind differ more where the outline is intricate, and less where one map aligns them.
    const allowance = 0.16 * Math.log((perimeterOf(a) * perimeterOf(b)) / 64 + 1e-3) + 0.23 * measures[first + CORRENTROPY];
    const cost = FLOOR * Math.expm1(logarithm) * Math.exp(-allowance);
    return Math.tanh(withHoles(cost, measures[first + HOLES], a, b));
  },
};

/** A tenth of the work of `fused`, and enough to rule out most of a shortlist. */
export const OUTLINE: OrderedScore = {
  measures: ['outline'],
  distance: (measures, first) => measures[first],
};
