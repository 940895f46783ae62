// The four conditions of the paper's equation 2, numbered from 0 for (i) to 3 for (iv).
import { framesOppose } from '../geometry/shape.js';
import type { Prepared } from './prepared.js';

const CONDITIONS = 4;
const REVERSED = 1;
const FLIPPED = 2;

/** Whether a condition mirrors the shape itself, and not only its coordinates. */
export function isMirrored(condition: number, query: Prepared, template: Prepared): boolean {
  return Boolean(condition & FLIPPED) !== framesOppose(query.frame, template.frame);
}

/** A bit for each condition worth trying. */
export function allowedConditions(query: Prepared, template: Prepared, mirror: boolean): number {
  let allowed = 0;
  for (let condition = 0; condition < CONDITIONS; condition++) {
    // A flip without a reversal, or the other way round, matches an inside with an outside.
    const insideOut = Boolean(condition & FLIPPED) !== Boolean(condition & REVERSED);
    if (insideOut && query.oriented && template.oriented) continue;
    if (mirror || !isMirrored(condition, query, template)) allowed |= 1 << condition;
  }
  return allowed;
}

/** A mirrored condition must win by this much χ², or a symmetric shape is mirrored by chance. */
const MIRROR_MARGIN = 0.001;

export function cheapestCondition(
  costs: Float32Array,
  pair: number,
  query: Prepared,
  template: Prepared,
): number {
  let cheapest = 0;
  let least = Infinity;
  for (let condition = 0; condition < CONDITIONS; condition++) {
    const margin = isMirrored(condition, query, template) ? MIRROR_MARGIN : 0;
    const cost = costs[pair * CONDITIONS + condition] + margin;
    if (cost < least) [cheapest, least] = [condition, cost];
  }
  return cheapest;
}
