// A shape's rings in a form that does not depend on how they were written down.
import { compose, type Matrix, mapPoints, scalingAbout } from './matrix.js';
import { Path } from './path.js';
import { type Box, boundingBox, diagonal, PointSet } from './point-set.js';
import { contains, reversed, signedArea } from './polygon.js';
import type { Frame, Shape } from './shape.js';

export interface BoundaryRing {
  path: Path;
  /** The distance along the path at which sampling begins. */
  start: number;
  /** Negative for a hole, and 0 for a stroke. */
  area: number;
  /** Whether it lies within another ring. */
  enclosed: boolean;
}

export interface Boundary {
  /** Longest first. Closed rings have the shape on their left. */
  rings: BoundaryRing[];
  /** From the shape's coordinates to these, which are near 1 in size and not stretched. */
  toLocal: Matrix;
  /** False when the direction of travel is only a guess, as for strokes and figures of eight. */
  oriented: boolean;
}

/** Beyond the longest so many, rings are too short to get a sample of their own. */
const MAX_RINGS = 128;
/** With more vertices than this at one radius, a ring is a circle, and any of them will do. */
const MOST_STARTS = 4096;

/** Longitudes that jump at 180° are carried on past it. */
function unwrapped({ rings, frame }: Shape): PointSet[] {
  if (frame !== 'geographic') return rings;
  const { low, high } = boundingBox(rings);
  if (high[0] - low[0] <= 180) return rings;
  const shifted = rings.map(
    ({ data }) =>
      new PointSet(
        2,
        data.map((value, at) => (at % 2 || value >= 0 ? value : value + 360)),
      ),
  );
  const box = boundingBox(shifted);
  return box.high[0] - box.low[0] < 180 && diagonal(box) > 0 ? shifted : rings;
}

function localFrame(rings: PointSet[], frame?: Frame): Matrix {
  const box = boundingBox(rings);
  const centre = box.low.map((low, axis) => (low + box.high[axis]) / 2);
  const scale = 1 / diagonal(box);
  const local = scalingAbout(centre, [scale, scale]);
  if (frame !== 'geographic') return local;
  // A degree of longitude shrinks with the cosine of the latitude.
  const shrink = Math.max(Math.abs(Math.cos((centre[1] * Math.PI) / 180)), 1e-6);
  return compose(scalingAbout([0, 0], [shrink, 1]), local);
}

/** Most of a few points decide, since a hole may touch the ring around it. */
function liesInside(inner: Path, outer: Path): boolean {
  const probes = inner.resample(5, 0.09 * inner.length);
  let inside = 0;
  for (let at = 0; at < probes.length; at += 2) {
    if (contains(outer.vertices, probes[at], probes[at + 1])) inside++;
  }
  return inside >= 4;
}

/**
 * The vertex farthest from `centre`. Symmetric shapes have several, and rounding must not choose
 * among them, so the radii a little way ahead do.
 */
export function startOfRing(path: Path, [cx, cy]: number[]): number {
  const radius = (points: Float64Array, at: number): number =>
    (points[at] - cx) * (points[at] - cx) + (points[at + 1] - cy) * (points[at + 1] - cy);
  const { vertices, distances, length } = path;
  let farthest = 0;
  for (let at = 0; at < vertices.length; at += 2)
    farthest = Math.max(farthest, radius(vertices, at));

  let best = { start: 0, ahead: -1 };
  const stride = 2 * Math.ceil(vertices.length / 2 / MOST_STARTS);
  for (let at = 0, tried = 0; at < vertices.length; at += tried > MOST_STARTS ? stride : 2) {
    if (radius(vertices, at) < farthest * (1 - 1e-6)) continue;
    tried++;
    const start = distances[at / 2];
    let ahead = 1e3 * radius(vertices, at);
    for (const share of [0.013, 0.071, 0.193, 0.377]) {
      ahead += radius(path.resample(1, start + share * length), 0) * (1 - share);
    }
    if (ahead > best.ahead) best = { start, ahead };
  }
  return best.start;
}

/** Strokes run anticlockwise round the centre or, where that says nothing, towards it. */
function orientStroke(path: Path, [cx, cy]: number[]): BoundaryRing {
  const { vertices } = path;
  const [x0, y0] = [vertices[0] - cx, vertices[1] - cy];
  const [x1, y1] = [vertices[vertices.length - 2] - cx, vertices[vertices.length - 1] - cy];
  const swept = signedArea(vertices) + (x0 * y1 - y0 * x1) / 2;
  const inward = x0 * x0 + y0 * y0 - x1 * x1 - y1 * y1;
  const forward = swept + 0.01 * inward >= 0;
  return {
    path: forward ? path : new Path(reversed(vertices), false),
    start: 0,
    area: 0,
    enclosed: false,
  };
}

function orientRings(paths: Path[], centre: number[]): BoundaryRing[] {
  const areas = paths.map((path) => signedArea(path.vertices));
  const boxes =
    paths.length > 1 ? paths.map((path) => boundingBox([new PointSet(2, path.vertices)])) : [];
  const holds = ({ low, high }: Box, [x, y]: number[]): boolean =>
    x > low[0] && x < high[0] && y > low[1] && y < high[1];
  return paths.map((path, index) => {
    const size = Math.abs(areas[index]);
    const depth = paths.filter(
      (outer, k) =>
        Math.abs(areas[k]) > size && holds(boxes[k], path.centroid) && liesInside(path, outer),
    );
    const area = depth.length % 2 ? -size : size;
    const oriented = area === areas[index] ? path : new Path(reversed(path.vertices), true);
    return {
      path: oriented,
      start: startOfRing(oriented, centre),
      area,
      enclosed: depth.length > 0,
    };
  });
}

export function boundaryOf(shape: Shape): Boundary {
  const own = unwrapped(shape);
  const toLocal = localFrame(own, shape.frame);
  const paths = own
    .map((ring) => new Path(mapPoints(toLocal, ring).data, shape.closed))
    .filter((path) => path.length > 0)
    .sort((a, b) => (Math.abs(b.length - a.length) > 1e-9 ? b.length - a.length : 0))
    .slice(0, MAX_RINGS);
  const length = paths.reduce((sum, path) => sum + path.length, 0);
  const centre = [0, 1].map((axis) =>
    paths.reduce((sum, path) => sum + (path.centroid[axis] * path.length) / length, 0),
  );
  const rings = shape.closed
    ? orientRings(paths, centre)
    : paths.map((path) => orientStroke(path, centre));
  return { rings, toLocal, oriented: Math.abs(rings[0].area) > 1e-3 * rings[0].path.length ** 2 };
}
