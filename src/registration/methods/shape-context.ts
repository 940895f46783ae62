// The first paper's fit, on two outlines or on unordered points.
import { compose, type Matrix, mapPoints } from '../../geometry/matrix.js';
import { normalise, SAMPLE_SIZE } from '../../geometry/outline.js';
import type { PointSet } from '../../geometry/point-set.js';
import type { Start } from '../../native/registration-jobs.js';
import { COMBINED, CORRENTROPY, ContextMatcher } from '../../recognition/context-matcher.js';
import { type Prepared, prepare } from '../../recognition/prepared.js';
import { readSettings } from '../../recognition/settings.js';
import { ShapefitError } from '../../support/errors.js';
import type { TransformKind } from '../../transform/kinds.js';
import type { Side } from '../inputs.js';
import type { Outcome } from '../outcome.js';
import { betweenFrames, matrixOf, scaleOf, startFrom } from '../poses.js';
import { type Problem, toFrame } from '../problem.js';

/** Each is the farthest from those before it, which evens out the sampling. */
function spreadPoints(points: number[][], count: number): number[][] {
  const apart = points.map(() => Infinity);
  const chosen: number[][] = [];
  for (let next = 0; chosen.length < count; next = apart.indexOf(Math.max(...apart))) {
    const [x, y] = points[next];
    chosen.push([x, y]);
    for (const [at, point] of points.entries())
      apart[at] = Math.min(apart[at], (point[0] - x) ** 2 + (point[1] - y) ** 2);
  }
  return chosen;
}

/** Unordered points have no tangent. They take the way round the centre, or x if the pose is known. */
function prepareUnordered(
  points: PointSet,
  toLocal: Matrix,
  count: number,
  posed: boolean,
): Prepared {
  const raw = new Float64Array(SAMPLE_SIZE * count);
  for (const [at, [x, y]] of spreadPoints(mapPoints(toLocal, points).toArray(), count).entries()) {
    const angle = posed ? 0 : Math.atan2(x, -y);
    raw.set(
      [
        Math.max(Math.min(x, 1e3), -1e3),
        Math.max(Math.min(y, 1e3), -1e3),
        Math.cos(angle),
        Math.sin(angle),
      ],
      SAMPLE_SIZE * at,
    );
  }
  const { samples, toUnit } = normalise(raw);
  return { samples, toUnit: compose(toUnit, toLocal), oriented: true };
}

export async function shapeContext(
  problem: Problem,
  kind: TransformKind,
  initial: Start | undefined,
  sides: Side[],
): Promise<Outcome> {
  const { crew, whole, mirrorings } = problem;
  if (problem.landmarks.from.length)
    throw new ShapefitError(
      'INVALID_OPTION',
      'shape-context takes no landmarks; the other methods do',
    );
  const points = Math.min(whole[0].count, whole[1].count, 130);
  if (points < 8)
    throw new ShapefitError(
      'DEGENERATE',
      `shape-context needs 8 points in each set, but got ${points}`,
    );

  const outlines = !initial && sides.every(({ shape }) => shape);
  const prepared = sides.map(({ shape, points: all, frame }, side) => {
    if (outlines && shape) return prepare(shape, points);
    const set = side ? problem.fixed : problem.moving;
    const toLocal = initial && !side ? compose(matrixOf(initial), toFrame(set)) : toFrame(set);
    const { sources } = problem.pick(set, 1000);
    return {
      ...prepareUnordered(all.pick(sources), toLocal, points, initial !== undefined),
      frame: initial ? undefined : frame,
    };
  });
  const matcher = new ContextMatcher(
    kind === 'tps' ? COMBINED : CORRENTROPY,
    readSettings({ points }),
    mirrorings.length > 1 && !initial,
  );
  const { transform, distance } = await matcher.compare(crew, prepared[0], prepared[1]);
  const scale = scaleOf(startFrom(betweenFrames(problem, transform.affine.matrix ?? []), 1));
  return { transform, scale, cost: distance, settled: true };
}
