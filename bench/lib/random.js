import { seeded as uniform } from '../../dist/internals.js';

/** A seeded generator of numbers in [0, 1), with a few distributions. */
export function seeded(seed) {
  const random = uniform(seed);
  random.between = (low, high) => low + (high - low) * random();
  random.normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return random;
}
