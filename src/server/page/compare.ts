import { apply, call, type Point, type ShapeData, type TransformData } from './api.js';
import { drawLines, FIXED, MOVING, picture, viewOf } from './drawing.js';
import { SHAPES } from './samples.js';
import type { ViewPlan } from './view.js';
import { inWords } from './words.js';

interface Comparison {
  distance: number;
  mirrored: boolean;
  scores: Record<string, number>;
  transform: TransformData;
  matches: { from: Point; to: Point; weight: number }[];
}

function matchesPicture(
  query: ShapeData,
  template: ShapeData,
  { matches }: Comparison,
): HTMLElement {
  return picture('Matches, faint where the fit disagrees', (pen, width, height) => {
    const left = viewOf(query.rings.flat(), width / 2, height, query.frame);
    const right = viewOf(template.rings.flat(), width / 2, height, template.frame, width / 2);
    drawLines(pen, query, left, MOVING);
    drawLines(pen, template, right, FIXED);
    for (const { from, to, weight } of matches.filter((_, at) => at % 4 === 0)) {
      pen.globalAlpha = 0.1 + 0.45 * weight;
      drawLines(
        pen,
        { rings: [[left(from), right(to)]], closed: false },
        (point) => point,
        '#1f2933',
        0.8,
      );
    }
  });
}

/** A warp bends straight edges, so they need points along them. */
function finer({ rings, closed }: ShapeData): Point[][] {
  const pieces = Math.ceil(400 / rings.flat().length);
  return rings.map((ring) =>
    ring.flatMap((point, at) => {
      const next = ring[at + 1] ?? (closed ? ring[0] : point);
      return Array.from({ length: pieces }, (_, step) =>
        point.map((value, axis) => value + ((next[axis] - value) * step) / pieces),
      );
    }),
  );
}

async function overlay(
  caption: string,
  transform: TransformData,
  query: ShapeData,
  template: ShapeData,
  signal: AbortSignal,
  affine = false,
): Promise<HTMLElement> {
  const before = finer(query);
  const moved = await apply(transform, before.flat(), signal, affine);
  const all = [...moved, ...template.rings.flat()];
  const rings = before.map(({ length }) => moved.splice(0, length));
  return picture(caption, (pen, width, height) => {
    const view = viewOf(all, width, height, template.frame);
    drawLines(pen, template, view, FIXED);
    drawLines(pen, { ...query, rings }, view, MOVING);
  });
}

export const COMPARE: ViewPlan = {
  slots: [
    { title: 'Query', colour: MOVING, samples: SHAPES, first: 'bent leaf' },
    { title: 'Template', colour: FIXED, samples: SHAPES, first: 'leaf' },
  ],
  async work(slots, options, signal) {
    const [query, template] = (await Promise.all(slots.map(({ shown }) => shown))) as ShapeData[];
    const by = (method: unknown): Promise<Comparison> =>
      call('compare', { query, template, ...options, method }, signal);
    const match = await by(options.method);
    // Only the default method's distances have measured bands.
    const fused = options.method === 'fused' ? match : await by('fused');
    const { distance, mirrored, scores, transform } = match;
    const pictures = [
      matchesPicture(query, template, match),
      await overlay('After the affine fit', transform, query, template, signal, true),
    ];
    if (!transform.matrix)
      pictures.push(await overlay('After the thin-plate fit', transform, query, template, signal));
    const parts = Object.entries(scores).map(([name, value]) => `${name} ${value.toFixed(3)}`);
    return {
      headline: `${inWords(fused.distance)}${mirrored ? ', mirrored' : ''}`,
      detail: `Distance ${distance.toFixed(4)}${fused === match ? '' : ` (${fused.distance.toFixed(4)} by fused)`}, from ${parts.join(', ')}.`,
      pictures,
    };
  },
};
