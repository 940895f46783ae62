// Chooses the contrast at which the background ends and the object begins.
import type { Steps } from '../support/task.js';
import type { Field } from './field.js';
import { RunFinder } from './runs.js';

/** Otsu's split, as the mean of each side. */
function classMeans(histogram: Float64Array): [number, number] {
  const total = histogram.reduce((sum, count) => sum + count, 0);
  const moment = histogram.reduce((sum, count, value) => sum + count * value, 0);
  let best = 0;
  let means: [number, number] = [0, moment / total];
  for (let value = 0, below = 0, belowMoment = 0; value < 255; value++) {
    below += histogram[value];
    belowMoment += histogram[value] * value;
    if (below === 0 || below === total) continue;
    const low = belowMoment / below;
    const high = (moment - belowMoment) / (total - below);
    const separation = below * (total - below) * (high - low) ** 2;
    if (separation > best) [best, means] = [separation, [low, high]];
  }
  return means;
}

/**
 * Sets the level midway between the background and the object. An object of several colours may
 * have pale parts below that. They show as flat areas well above the background's `noise`, which
 * blurred edges do not, and the level drops to take them in.
 */
export function* chooseLevel(field: Field, noise: number): Steps<void> {
  const { values, width, stride } = field;
  const runs = new RunFinder(values);
  const all = new Float64Array(256);
  const flat = new Float64Array(256);
  yield* field.eachRow((_, start) => {
    for (let at = start, end = start + width; at < end; ) {
      const value = values[at];
      const from = at;
      at = runs.skip(at, end);
      all[value] += at - from;
      for (let inner = from; inner < at && value !== 0 && value !== 255; inner++) {
        const sides = (values[inner - 1] ^ value) | (values[inner + 1] ^ value);
        if (!(sides | (values[inner - stride] ^ value) | (values[inner + stride] ^ value)))
          flat[value]++;
      }
    }
  });

  const [background, object] = classMeans(all);
  let level = (background + object) / 2;
  const objectArea = all.reduce((sum, count, value) => (value > level ? sum + count : sum), 0);
  for (let value = Math.ceil(Math.max(2 * noise, 0.1 * object)); value < 1.2 * level; value++) {
    if (flat[value] > 0.02 * objectArea && flat[value] > 0.3 * all[value]) level = value / 2;
  }
  field.level = Math.floor(level) + 0.5;
}
