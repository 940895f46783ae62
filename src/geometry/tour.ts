// One closed path round all of a shape's parts: out and back along strokes, and over bridges of no
// width from part to part.

import { type BoundaryRing, startOfRing } from './boundary.js';
import { Path } from './path.js';
import { reversed } from './polygon.js';
import { floats } from './scratch.js';

/** Bridges join points of this many round the whole, or of at least a few round each part. */
const STOPS = { all: 1024, least: 8 };

interface Part {
  points: Float64Array;
  centre: number[];
  /** By the point that they leave from: the parts that hang on this one, and where they are met. */
  bridges: Map<number, { part: Part; at: number }[]>;
}

function roundTrip({ path }: BoundaryRing): Path {
  if (path.closed) return path;
  const both = floats(2 * path.vertices.length);
  both.set(path.vertices);
  both.set(reversed(path.vertices), path.vertices.length);
  return new Path(both, true);
}

/**
 * A point a hair outside its ring, which tells a stroke's two sides apart; and a cost for lying far
 * from `middle`, which decides between parallel edges.
 */
function landings({ points }: Part, middle: number[]): number[] {
  const found: number[] = [];
  for (let at = 0; at < points.length; at += 2) {
    const [ahead, behind] = [(at + 2) % points.length, (at + points.length - 2) % points.length];
    const x = points[at] + 0.01 * (points[ahead + 1] - points[behind + 1]);
    const y = points[at + 1] - 0.01 * (points[ahead] - points[behind]);
    found.push(x, y, 0.02 * ((x - middle[0]) ** 2 + (y - middle[1]) ** 2));
  }
  return found;
}

/** The first of equal bridges wins, whatever the rounding. */
const isShorter = (cost: number, other: number): boolean => cost < other * (1 - 1e-7);

function bridge(from: Part, to: Part): { from: Part; leave: number; at: number; cost: number } {
  const middle = from.centre.map((value, axis) => (value + to.centre[axis]) / 2);
  const [a, b] = [landings(from, middle), landings(to, middle)];
  let best = { from, leave: 0, at: 0, cost: Infinity };
  for (let i = 0; i < a.length; i += 3) {
    for (let j = 0; j < b.length; j += 3) {
      const cost = (a[i] - b[j]) ** 2 + (a[i + 1] - b[j + 1]) ** 2 + a[i + 2] + b[j + 2];
      if (isShorter(cost, best.cost)) best = { from, leave: i / 3, at: j / 3, cost };
    }
  }
  return best;
}

/** Prim's shortest tree. */
function connect([root, ...others]: Part[]): void {
  const waiting = others.map((part) => ({ part, ...bridge(root, part) }));
  while (waiting.length) {
    const next = waiting.reduce((a, b) => (isShorter(b.cost, a.cost) ? b : a));
    waiting.splice(waiting.indexOf(next), 1);
    next.from.bridges.set(next.leave, [...(next.from.bridges.get(next.leave) ?? []), next]);
    for (const entry of waiting) {
      const offered = bridge(next.part, entry.part);
      if (isShorter(offered.cost, entry.cost)) Object.assign(entry, offered);
    }
  }
}

function walk({ points, bridges }: Part, first: number, into: number[]): void {
  const count = points.length / 2;
  for (let step = 0; step <= count; step++) {
    const stop = (first + step) % count;
    into.push(points[2 * stop], points[2 * stop + 1]);
    for (const { part, at } of (step < count && bridges.get(stop)) || []) {
      walk(part, at, into);
      into.push(points[2 * stop], points[2 * stop + 1]);
    }
  }
}

/** The path, and the distance along it at which sampling begins. */
export function tourOf(rings: readonly BoundaryRing[]): { path: Path; start: number } {
  const paths = rings.map(roundTrip);
  if (rings.length === 1) return { path: paths[0], start: rings[0].start };
  const length = paths.reduce((sum, path) => sum + path.length, 0);
  const parts = paths.map((path, index): Part => {
    const stops = Math.max(
      STOPS.least,
      2 * Math.round((STOPS.all * path.length) / length / 2 + 1e-6),
    );
    return {
      points: path.resample(stops, rings[index].start),
      centre: path.centroid,
      bridges: new Map(),
    };
  });
  connect(parts);
  const vertices: number[] = [];
  walk(parts[0], 0, vertices);
  const path = new Path(new Float64Array(vertices), true);
  return { path, start: startOfRing(path, path.centroid) };
}
