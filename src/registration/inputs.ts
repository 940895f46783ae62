// What registration takes: points as they are, or points along a shape's boundary.
import { Path } from '../geometry/path.js';
import { joined, PointSet, type Points } from '../geometry/point-set.js';
import { type Frame, frameOption, Shape, type ShapeLike } from '../geometry/shape.js';
import { about, expected, ShapefitError } from '../support/errors.js';
import { isRecord } from '../support/options.js';

export interface Side {
  points: PointSet;
  /** What landmarks count in: for a shape, its rings' own vertices, one ring after another. */
  vertices: PointSet;
  shape?: Shape;
  frame?: Frame;
}

const BOUNDARY_POINTS = { least: 1000, most: 20_000 };

function alongBoundary({ rings, closed }: Shape, vertices: number): PointSet {
  const count = Math.min(Math.max(vertices, BOUNDARY_POINTS.least), BOUNDARY_POINTS.most);
  const paths = rings.map((ring) => new Path(ring.data, closed));
  const length = paths.reduce((sum, path) => sum + path.length, 0);
  const share = (path: Path): number => Math.max(2, Math.round((count * path.length) / length));
  return joined(
    paths
      .filter((path) => path.length > 0)
      .map((path) => new PointSet(2, path.resample(share(path)))),
  );
}

function readSide(input: Points | ShapeLike): Side {
  if (isRecord(input) && 'rings' in input) {
    const shape = Shape.from(input as ShapeLike);
    const vertices = joined(shape.rings);
    return { points: alongBoundary(shape, vertices.count), vertices, shape, frame: shape.frame };
  }
  const points = PointSet.view(input as Points);
  if (!points.count) throw new ShapefitError('DEGENERATE', 'expected points, but got none');
  return { points, vertices: points, frame: frameOption((input as { frame?: unknown }).frame) };
}

export function readSides(inputs: Record<string, Points | ShapeLike>): Side[] {
  const [first, second] = Object.entries(inputs).map(([role, input]) =>
    about(role, () => readSide(input)),
  );
  if (first.points.dimension === second.points.dimension) return [first, second];
  const what = `${first.points.dimension} coordinates a point in both sets`;
  throw expected('INVALID_POINTS', what, second.points.dimension);
}

/** The landmarks' places in each of the two sets. */
export function readLandmarks(pairs: unknown, sides: Side[]): PointSet[] {
  if (!Array.isArray(pairs)) throw expected('INVALID_OPTION', 'landmarks to be an array', pairs);
  return sides.map(({ vertices }, side) => {
    const places = Array.from(pairs, (pair, at) => {
      const index = Array.isArray(pair) && pair.length === 2 ? pair[side] : undefined;
      if (Number.isInteger(index) && index >= 0 && index < vertices.count)
        return vertices.at(index);
      const what = `landmarks[${at}] to be a pair whose ${side ? 'second' : 'first'} index is below ${vertices.count}`;
      throw expected('INVALID_OPTION', what, index ?? pair);
    });
    return new PointSet(vertices.dimension, new Float64Array(places.flat()));
  });
}
