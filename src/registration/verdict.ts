// How well a transform really fits, measured on the points and not by the method that found it.
import { determinant, linearPart } from '../geometry/matrix.js';
import { PointSet } from '../geometry/point-set.js';
import { seeded } from '../support/random.js';
import type { Transform } from '../transform/transform.js';
import type { Side } from './inputs.js';
import { partnersIn } from './nearest.js';
import type { Problem } from './problem.js';

export interface Verdict {
  /** The share of moving points with a partner; for large sets, of a sample of 1,000. */
  overlap: number;
  /** Over those, in the fixed set's units. Null if there are none. */
  rmse: number | null;
  /** A point with a fixed one this near has a partner. */
  maxDistance: number;
}

const MEASURED_POINTS = 1000;

/** The points, and then some of them pushed aside at random by up to `push` along each axis. */
function withPushed({ data, dimension, count }: PointSet, push: number, extra: number): PointSet {
  const random = seeded(2);
  const all = new Float64Array(data.length + extra * dimension);
  all.set(data);
  for (let row = 0; row < extra; row++) {
    const from = Math.floor((row * count) / extra) * dimension;
    for (let axis = 0; axis < dimension; axis++) {
      all[(count + row) * dimension + axis] = data[from + axis] + push * (2 * random() - 1);
    }
  }
  return new PointSet(dimension, all);
}

function closeness(distances: Float64Array, width: number): number {
  let total = 0;
  for (let at = 0; at < distances.length; at++)
    total += Math.max(0, 1 - (distances[at] / width) ** 2);
  return total / distances.length;
}

/** The spread of the logarithm of the stretch, between points that are neighbours in order. */
function distortion(before: PointSet, after: PointSet): number {
  const gap = ({ data, dimension }: PointSet, index: number): number => {
    let squared = 0;
    for (let at = index * dimension; at < (index + 1) * dimension; at++)
      squared += (data[at] - data[at - dimension]) ** 2;
    return squared;
  };
  let [count, sum, squares] = [0, 0, 0];
  for (let index = 1; index < before.count; index++) {
    const stretch = Math.log(gap(after, index) / gap(before, index)) / 2;
    if (!Number.isFinite(stretch)) continue;
    count++;
    sum += stretch;
    squares += stretch * stretch;
  }
  return Math.sqrt(Math.max(squares / count - (sum / count) ** 2, 0));
}

/** Anything lies on a wall once it is pressed flat. */
function flattens({ affine, dimension }: Transform): boolean {
  const linear = linearPart(affine.matrix ?? []);
  const scale = Math.hypot(...linear.flat()) / Math.sqrt(dimension);
  return (
    dimension <= 3 &&
    Math.abs(determinant(linear.map((row) => row.map((value) => value / scale)))) < 0.1
  );
}

/** `convincing` is whether the points lie much closer than they do when pushed aside. */
export async function judge(
  problem: Problem,
  [moving, fixed]: Side[],
  transform: Transform,
  scale: number,
  chosenDistance?: number,
): Promise<Verdict & { convincing: boolean; misfit: number }> {
  const size = Math.min(scale, 1) * problem.fixed.radius;
  const usual = Math.min(
    3 * problem.fixed.spacing * problem.fixed.radius,
    0.1 * scale * problem.fixed.radius,
  );
  const maxDistance = chosenDistance ?? usual;
  const { sources } = problem.pick(problem.moving, MEASURED_POINTS);
  const sample = moving.points.pick(sources);
  const moved = transform.apply(sample);
  const queries = withPushed(moved, Math.max(3 * usual, 0.05 * size), 400);
  const target = { set: problem.fixed, points: fixed.points };
  const { distances } = await partnersIn(
    problem.crew,
    target,
    queries,
    1.001 * Math.max(maxDistance, usual),
  );
  const [found, pushed] = [distances.subarray(0, moved.count), distances.subarray(moved.count)];

  let [partnered, squares] = [0, 0];
  for (let at = 0; at < found.length; at++) {
    if (found[at] > maxDistance) continue;
    partnered++;
    squares += found[at] ** 2;
  }
  const beatsChance = (share: number): boolean =>
    closeness(found, share * usual) > 1.8 * closeness(pushed, share * usual) + 0.1;
  // Any figure can be warped onto any other, so a violent warp must land on the very points.
  const convincing =
    !flattens(transform) &&
    (beatsChance(0.1) ||
      ((beatsChance(1) || beatsChance(0.5)) && distortion(sample, moved) < 0.35));
  return {
    overlap: partnered / moved.count,
    rmse: partnered ? Math.sqrt(squares / partnered) : null,
    maxDistance,
    convincing,
    misfit: 1 - closeness(found, usual),
  };
}
