import { ShapefitError } from '../support/errors.js';
import type { Catalogue } from './catalogue.js';
import type { Finder, Scored } from './search.js';

export interface Classification {
  /** Null beyond `maxDistance`. */
  label: string | null;
  /** Of the nearest labelled shape. */
  name: string;
  distance: number;
  /** How much farther the nearest shape with another label is. Null if there is none. */
  margin: number | null;
}

export async function classify(
  finder: Finder,
  catalogue: Catalogue,
  maxDistance: number,
): Promise<Classification> {
  const nearestBut = async (label?: string): Promise<Scored | undefined> =>
    (await finder.nearest(1, { leastLabel: 1, exceptLabel: catalogue.numberOf(label) }))[0];
  let winner = await nearestBut();
  if (!winner)
    throw new ShapefitError(
      'INVALID_ARGUMENT',
      'expected shapes with labels to classify by, but there are none',
    );
  let rival = await nearestBut(winner.label);
  // The first shortlist may have missed what the second found.
  if (rival && rival.distance < winner.distance) [winner, rival] = [rival, winner];
  const { label = null, name, distance } = winner;
  return {
    label: distance <= maxDistance ? label : null,
    name,
    distance,
    margin: rival ? rival.distance - distance : null,
  };
}
