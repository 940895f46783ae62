// From the raw measures of cpp/ordered/figure.hpp to distances.
import { holeShare, isScattered, perimeterOf } from './sketch.js';

/** The views of cpp/ordered/views.hpp, each with its weight in the geometric mean of their costs. */
const VIEWS = { outline: 0.3, innerDistance: 0.15, closed: 0.2, hull: 0.13, core: 0.22 };
const WEIGHTS = Object.values(VIEWS);

export const MEASURES = [
  ...(Object.keys(VIEWS) as (keyof typeof VIEWS)[]),
  'correntropy',
  'holes',
  'parts',
] as const;
type Measure = (typeof MEASURES)[number];
const [INNER_DISTANCE, CORRENTROPY, HOLES, PARTS] = (
  ['innerDistance', 'correntropy', 'holes', 'parts'] as const
).map((name) => MEASURES.indexOf(name));

export interface OrderedScore {
  measures: readonly Measure[];
  /** A pair's measures begin at `first`; `a` and `b` are its sketches. */
  distance(measures: Float32Array, first: number, a: Int16Array, b: Int16Array): number;
}

/** The most that holes add. Two of a kind may differ in their markings, so it is no more. */
const HOLES_COST = 0.4;

/** The outline's cost, with what holes and parts say. */
function wholeCost(
  outline: number,
  measures: Float32Array,
  first: number,
  a: Int16Array,
  b: Int16Array,
): number {
  // The loop's bridges between parts can fall either way by chance, so a cost without them may win.
  const cost =
    isScattered(a) && isScattered(b) ? Math.min(outline, measures[first + PARTS]) : outline;
  const share = Math.max(holeShare(a), holeShare(b));
  if (!share) return cost;
  // Holes count in full from a twentieth of the area, and the pinholes of a poor mask hardly at all.
  const holes =
    (HOLES_COST * Math.tanh(1.5 * measures[first + HOLES]) * share) / Math.hypot(share, 0.03);
  // They fade as the outlines differ, but so slowly that the sum still grows with `cost`.
  return Math.sqrt(cost ** 2 + holes ** 2 * Math.exp(-((cost / HOLES_COST) ** 2)));
}

export const INNER: OrderedScore = {
  measures: ['innerDistance', 'holes', 'parts'],
  distance: (measures, first, a, b) =>
    Math.min(wholeCost(measures[first + INNER_DISTANCE], measures, first, a, b), 1),
};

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

const ALL_VIEWS = [...WEIGHTS.keys()];

export const FUSED: OrderedScore = {
  measures: MEASURES,
  distance(measures, first, a, b) {
    // They differ less where one map aligns them.
    const allowance = intricacy(a, b) + 0.23 * measures[first + CORRENTROPY];
    const cost = FLOOR * Math.expm1(logarithmOf(measures, first, ALL_VIEWS)) * Math.exp(-allowance);
    return Math.tanh(wholeCost(cost, measures, first, a, b));
  },
};

/** What some views add to the logarithm of `fused`. A search rules shapes out by these. */
export function partOfFused(names: Measure[], others: Measure[] = []): OrderedScore {
  const views = names.map((name) => MEASURES.indexOf(name));
  const share = views.reduce((sum, view) => sum + WEIGHTS[view], 0);
  return {
    measures: [...names, ...others],
    distance(measures, first, a, b) {
      const cost =
        FLOOR *
        Math.expm1(logarithmOf(measures, first, views) / share) *
        Math.exp(-intricacy(a, b));
      return share * Math.log(FLOOR + wholeCost(cost, measures, first, a, b));
    },
  };
}
