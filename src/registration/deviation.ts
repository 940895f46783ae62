import type { PointSet, Points } from '../geometry/point-set.js';
import type { ShapeLike } from '../geometry/shape.js';
import { Crew } from '../native/crew.js';
import { inRuns, type Steps, type TaskOptions } from '../support/task.js';
import { Edges } from './edges.js';
import { readSides, type Side } from './inputs.js';
import { type Partners, partnersIn } from './nearest.js';
import { indexSet } from './problem.js';

export interface Deviation extends Partners {
  /** The mean of the two directions' mean distances. */
  mean: number;
  /** The greatest distance in either direction. */
  hausdorff: number;
  /** The greater of the two directions' 95th percentiles. */
  hausdorff95: number;
}

/** The mean, the greatest and the 95th percentile. Only the top twentieth needs sorting. */
function* summarise(distances: Float64Array): Steps<number[]> {
  const stride = Math.ceil(distances.length / 2000);
  const probes = Float64Array.from(
    { length: Math.ceil(distances.length / stride) },
    (_, at) => distances[at * stride],
  ).sort();
  const rank = 0.95 * (distances.length - 1);
  for (let floor = probes[Math.floor(0.92 * probes.length)]; ; floor = -1) {
    const top: number[] = [];
    let [total, atFloor] = [0, 0];
    for (let at = 0; at < distances.length; at++) {
      total += distances[at];
      if (distances[at] > floor) top.push(distances[at]);
      else if (distances[at] === floor) atFloor++;
      if (at % 65_536 === 0) yield;
    }
    const below = distances.length - top.length;
    if (below - atFloor > rank) continue;
    const sorted = Float64Array.from(top).sort();
    const ranked = (at: number): number => sorted[at - below] ?? floor;
    const [low, high] = [ranked(Math.floor(rank)), ranked(Math.ceil(rank))];
    return [
      total / distances.length,
      ranked(distances.length - 1),
      low + (rank % 1) * (high - low),
    ];
  }
}

interface Measured {
  points: PointSet;
  edges?: Edges;
}

function measured({ points, shape }: Side): Measured {
  const edges = shape && new Edges(shape);
  return { points: edges?.points ?? points, edges };
}

async function oneWay(
  crew: Crew,
  from: Measured,
  to: Measured,
): Promise<{ partners: Partners; summary: number[] }> {
  const set = await indexSet(crew, to.points);
  const { nearest, distances } = await partnersIn(crew, { set, points: to.points }, from.points);
  const [{ data, count }, { edges }, places] = [from.points, to, from.edges?.places];
  if (edges) {
    await crew.run(
      inRuns(count, (at) => {
        distances[at] = edges.distance(data[2 * at], data[2 * at + 1], nearest[at]);
        nearest[at] = edges.vertices[nearest[at]];
      }),
    );
  }
  const partners = places
    ? {
        nearest: Int32Array.from(places, (at) => nearest[at]),
        distances: Float64Array.from(places, (at) => distances[at]),
      }
    : { nearest, distances };
  return { partners, summary: await crew.run(summarise(distances)) };
}

/** How far two sets that are already aligned lie from each other, over every point. */
export async function deviation(
  points: Points | ShapeLike,
  reference: Points | ShapeLike,
  options: TaskOptions = {},
): Promise<Deviation> {
  const [first, second] = readSides({ points, reference }).map(measured);
  return Crew.run(options, async (crew) => {
    const [forth, back] = await Promise.all([
      oneWay(crew, first, second),
      oneWay(crew, second, first),
    ]);
    crew.report(1, 1);
    return {
      ...forth.partners,
      mean: (forth.summary[0] + back.summary[0]) / 2,
      hausdorff: Math.max(forth.summary[1], back.summary[1]),
      hausdorff95: Math.max(forth.summary[2], back.summary[2]),
    };
  });
}
