import { call, type ShapeData } from './api.js';
import { make } from './dom.js';
import { FIXED, MOVING, picture, shapePaint } from './drawing.js';
import { SHAPES } from './samples.js';
import type { ViewPlan } from './view.js';
import { inWords } from './words.js';

interface Neighbour {
  name: string;
  label?: string;
  distance: number;
}

export const SEARCH: ViewPlan = {
  slots: [{ title: 'Query', colour: MOVING, samples: SHAPES, first: 'swimming fish' }],
  async work([slot], options, signal) {
    const found = await call<Neighbour[]>(
      'search',
      { query: await slot.shown, k: 12, ...options },
      signal,
    );
    const { size } = await call<{ size: number }>('shapes', undefined, signal);
    const pictures = found.map(async ({ name, label = '', distance }) => {
      const shape = await call<ShapeData>(
        `shapes/${encodeURIComponent(name)}`,
        undefined,
        signal,
      ).catch(() => undefined);
      return picture(
        name,
        shape ? shapePaint(shape, FIXED) : () => {},
        make('div', `${distance.toFixed(3)} ${label}`),
      );
    });
    const [first] = found;
    const words = first && !options.rerank ? `${inWords(first.distance)}. ` : '';
    return {
      headline: first ? `Nearest: ${first.label ?? first.name}` : 'The index is empty',
      detail: `${words}These are the ${found.length} nearest of ${size.toLocaleString('en')} shapes.`,
      pictures: await Promise.all(pictures),
    };
  },
};
