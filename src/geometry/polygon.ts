// Plane polygons as interleaved coordinates, with the closing edge implied.
import { floats } from './scratch.js';

/** Positive when the ring turns from x towards y. */
export function signedArea(ring: Float64Array): number {
  let twice = 0;
  // Measured from the first vertex, so that a ring far from the origin loses nothing.
  for (let at = 2; at + 2 < ring.length; at += 2) {
    twice +=
      (ring[at] - ring[0]) * (ring[at + 3] - ring[1]) -
      (ring[at + 1] - ring[1]) * (ring[at + 2] - ring[0]);
  }
  return twice / 2;
}

export function contains(ring: Float64Array, x: number, y: number): boolean {
  let inside = false;
  for (let at = 0, before = ring.length - 2; at < ring.length; before = at, at += 2) {
    const y0 = ring[before + 1];
    const y1 = ring[at + 1];
    if (y0 > y === y1 > y) continue;
    if (x < ring[before] + ((y - y0) / (y1 - y0)) * (ring[at] - ring[before])) inside = !inside;
  }
  return inside;
}

export function reversed(ring: Float64Array): Float64Array {
  const back = floats(ring.length);
  for (let at = 0; at < ring.length; at += 2) {
    back[at] = ring[ring.length - 2 - at];
    back[at + 1] = ring[ring.length - 1 - at];
  }
  return back;
}

/** It tries every pair of edges. */
export function crossesItself(ring: Float64Array, closed: boolean): boolean {
  const next = (at: number): number => (at + 2) % ring.length;
  const side = (edge: number, point: number): number =>
    (ring[next(edge)] - ring[edge]) * (ring[point + 1] - ring[edge + 1]) -
    (ring[next(edge) + 1] - ring[edge + 1]) * (ring[point] - ring[edge]);
  const straddles = (edge: number, other: number): boolean =>
    side(edge, other) * side(edge, next(other)) < 0;
  for (let a = 0; a < ring.length - (closed ? 0 : 2); a += 2) {
    for (let b = 0; b < a; b += 2) if (straddles(a, b) && straddles(b, a)) return true;
  }
  return false;
}
