// From the raw measures of cpp/ordered/figure.hpp to distances.
import { holeShare, perimeterOf } from './sketch.js';

export const MEASURES = [
  'outline',
  'innerDistance',
  'closed',
  'hull',
  'core',
  'correntropy',
  'holes',
] as const;
type Measure = (typeof MEASURES)[number];
const [INNER_DISTANCE, CORRENTROPY, HOLES] = [1, 5, 6];

export interface OrderedScore {
  measures: readonly Measure[];
  /** A pair's measures begin at `first`; `a` and `b` are its sketches. */
  distance(measures: Float32Array, first: number, a: Int16Array, b: Int16Array): number;
}

/** Holes count by their size, so that the pinholes of a poor mask change little. */
function withHoles(cost: number, unmatched: number, a: Int16Array, b: Int16Array): number {
  return unmatched > 1e-4 // less is the rounding of the fit
    ? Math.sqrt(cost * cost + 0.09 * unmatched * unmatched * Math.max(holeShare(a), holeShare(b)))
    : cost;
}

export const INNER: OrderedScore = {
  measures: ['innerDistance', 'holes'],
  distance: (measures, first, a, b) =>
    withHoles(measures[first + INNER_DISTANCE], measures[first + HOLES], a, b),
};

/** Of the five views' costs in their geometric mean. */
const WEIGHTS = [0.3, 0.15, 0.2, 0.13, 0.22];
/** Added to each cost, so that one view in which two shapes agree does not decide alone. */
const FLOOR = 0.04;

function logarithmOf(measures: Float32Array, first: number, views: readonly number[]): number {
  let logarithm = 0;
  for (const view of views)
    logarithm += WEIGHTS[view] * Math.log(1 + measures[first + view] / FLOOR);
  return logarithm;
}

/** Two of a kind differ more where the outline is intricate. */
const intricacy = (a: Int16Array, b: Int16Array): number =>
  0.16 * Math.log((perimeterOf(a) * perimeterOf(b)) / 64 + 1e-3);

const VIEWS = [...WEIGHTS.keys()];

export const FUSED: OrderedScore = {
  measures: MEASURES,
  distance(measures, first, a, b) {
    // They differ less where one map aligns them.
    const allowance = intricacy(a, b) + 0.23 * measures[first + CORRENTROPY];
    const cost = FLOOR * Math.expm1(logarithmOf(measures, first, VIEWS)) * Math.exp(-allowance);
    return Math.tanh(withHoles(cost, measures[first + HOLES], a, b));
  },
};

/** What some views add to the logarithm of `fused`. A search rules shapes out by these. */
export function partOfFused(...names: Measure[]): OrderedScore {
  const views = names.map((name) => MEASURES.indexOf(name));
  const share = views.reduce((sum, view) => sum + WEIGHTS[view], 0);
  return {
    measures: names,
    distance: (measures, first, a, b) =>
      logarithmOf(measures, first, views) - share * intricacy(a, b),
  };
}
