import { apply, call, type TransformData } from './api.js';
import { cloudPictures } from './clouds.js';
import { FIXED, MOVING } from './drawing.js';
import { SETS } from './samples.js';
import type { ViewPlan } from './view.js';

interface Registration {
  transform: TransformData;
  overlap: number;
  rmse: number | null;
  converged: boolean;
}

export const REGISTER: ViewPlan = {
  slots: [
    { title: 'Moving', colour: MOVING, samples: SETS, first: 'first scan', points: true },
    { title: 'Fixed', colour: FIXED, samples: SETS, first: 'second scan', points: true },
  ],
  async work(slots, options, signal) {
    const shown = await Promise.all(slots.map((slot) => slot.shown));
    const [moving, fixed] = shown.map((set) => (Array.isArray(set) ? set : set.rings.flat()));
    const { transform, overlap, rmse, converged } = await call<Registration>(
      'register',
      { moving: slots[0].source, fixed: slots[1].source, ...options },
      signal,
    );
    const moved = await apply(transform, moving, signal);
    return {
      headline: converged ? 'The sets fit' : 'No convincing fit',
      detail: `${(100 * overlap).toFixed(0)}% of the moving points have a partner${rmse === null ? '' : `, with an RMS error of ${rmse.toPrecision(3)}`}.`,
      pictures: cloudPictures(
        {
          Before: [
            [fixed, FIXED],
            [moving, MOVING],
          ],
          After: [
            [fixed, FIXED],
            [moved, MOVING],
          ],
        },
        Array.isArray(shown[1]) ? undefined : shown[1].frame,
      ),
    };
  },
};
