// Marching squares: the rings along which a field crosses its level, to a fraction of a pixel.
import { boundingBox, diagonal, PointSet } from '../geometry/point-set.js';
import { signedArea } from '../geometry/polygon.js';
import { ShapefitError } from '../support/errors.js';
import type { Steps } from '../support/task.js';
import type { Field } from './field.js';
import { RunFinder } from './runs.js';

/** A part or hole is noise if it is this small beside the largest ring, in area and in extent. */
const SPECK_AREA = 0.005;
const SPECK_EXTENT = 0.15;

/**
 * Follows one ring from the crossing on the left of the object's pixel `first`. Pixels that meet
 * at a corner are joined, so that a line one pixel thin stays whole.
 */
function followRing(
  { values, stride, level, origin }: Field,
  first: number,
  seen: Uint8Array,
): PointSet {
  const coordinates: number[] = [];
  let inside = first;
  let x = (first % stride) - 1 + origin[0];
  let y = Math.floor(first / stride) - 1 + origin[1];
  let outX = -1;
  let outY = 0;
  do {
    const outward = outX + outY * stride;
    if (outward === -1) seen[inside >> 3] |= 1 << (inside & 7);
    const share = (values[inside] - level) / (values[inside] - values[inside + outward]);
    coordinates.push(x + share * outX, y + share * outY);
    const aheadX = -outY;
    const aheadY = outX;
    const ahead = aheadX + aheadY * stride;
    if (values[inside + ahead + outward] > level) {
      inside += ahead + outward;
      x += aheadX + outX;
      y += aheadY + outY;
      outX = -aheadX;
      outY = -aheadY;
    } else if (values[inside + ahead] > level) {
      inside += ahead;
      x += aheadX;
      y += aheadY;
    } else {
      outX = aheadX;
      outY = aheadY;
    }
  } while (inside !== first || outX !== -1);
  return new PointSet(2, new Float64Array(coordinates));
}

/** Outer rings have positive signed areas, and holes negative ones. */
export function* traceRings(field: Field): Steps<PointSet[]> {
  const { values, width } = field;
  const level = Math.floor(field.level);
  const seen = new Uint8Array(1 + values.length / 8); // a bit for each pixel
  const runs = new RunFinder(values);
  const rings: PointSet[] = [];
  yield* field.eachRow((_, start) => {
    for (let at = start, end = start + width; at < end; at = runs.skip(at, end)) {
      if (values[at] > level && values[at - 1] <= level && !(seen[at >> 3] & (1 << (at & 7))))
        rings.push(followRing(field, at, seen));
    }
  });
  return rings;
}

/** The object's rings without specks and pinholes, largest first. */
export function* traceSilhouette(field: Field): Steps<PointSet[]> {
  const rings = (yield* traceRings(field))
    .map((ring) => ({ ring, area: Math.abs(signedArea(ring.data)) }))
    .sort((a, b) => b.area - a.area);
  if (!rings.length) {
    throw new ShapefitError('DEGENERATE', 'expected an object, but the image is blank');
  }
  const extent = (ring: PointSet): number => diagonal(boundingBox([ring]));
  const leastArea = SPECK_AREA * rings[0].area;
  const leastExtent = rings.length > 1 ? SPECK_EXTENT * extent(rings[0].ring) : 0;
  return rings
    .filter(({ ring, area }) => area >= leastArea || extent(ring) >= leastExtent)
    .map(({ ring }) => ring);
}
