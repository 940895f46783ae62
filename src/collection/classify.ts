import { ShapefitError } from '../support/errors.js';
import { numberOption } from '../support/options.js';
import type { Catalogue } from './catalogue.js';
import type { Classification } from './results.js';
import type { Finder, Scored } from './search.js';

type Labelled = Pick<Scored, 'name' | 'label' | 'distance'>;

export const maxDistanceOption = (value: unknown): number =>
  numberOption('maxDistance', value, Infinity, { least: 0, greatest: Infinity });

export const noLabels = (): ShapefitError =>
  new ShapefitError(
    'INVALID_ARGUMENT',
    'expected shapes with labels to classify by, but there are none',
  );

export function verdictOf(
  { label, name, distance }: Labelled,
  rival: Labelled | undefined,
  maxDistance: number,
): Classification {
  return {
    label: distance <= maxDistance ? (label ?? null) : null,
    name,
    distance,
    margin: rival ? rival.distance - distance : null,
  };
}

export async function classify(
  finder: Finder,
  catalogue: Catalogue,
  maxDistance: number,
): Promise<Classification> {
  const nearestBut = async (label?: string): Promise<Scored | undefined> =>
    (await finder.nearest(1, { leastLabel: 1, exceptLabel: catalogue.numberOf(label) }))[0];
  const winner = await nearestBut();
  if (!winner) throw noLabels();
  const rival = await nearestBut(winner.label);
  // The first shortlist may have missed what the second found.
  return rival && rival.distance < winner.distance
    ? verdictOf(rival, winner, maxDistance)
    : verdictOf(winner, rival, maxDistance);
}
