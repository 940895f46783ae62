import { determinant, linearPart } from '../geometry/matrix.js';
import type { Points } from '../geometry/point-set.js';
import { framesOppose, type ShapeLike } from '../geometry/shape.js';
import { Crew } from '../native/crew.js';
import type { Start } from '../native/registration-jobs.js';
import { ShapefitError } from '../support/errors.js';
import type { TransformKind } from '../transform/kinds.js';
import type { Transform } from '../transform/transform.js';
import { readLandmarks, readSides, type Side } from './inputs.js';
import { auto } from './methods/auto.js';
import { em } from './methods/em.js';
import { mixtures } from './methods/mixtures.js';
import { shapeContext } from './methods/shape-context.js';
import {
  type RegisterOptions,
  type RegistrationMethod,
  type Request,
  readRequest,
} from './options.js';
import type { Outcome } from './outcome.js';
import { isPose } from './pose-search.js';
import { betweenFrames, centred, startFrom, withScale } from './poses.js';
import { indexSet, Problem } from './problem.js';
import { judge, type Verdict } from './verdict.js';

export interface Registration extends Verdict {
  /** From the moving set's coordinates to the fixed set's. */
  transform: Transform;
  /** The method's own measure; for `auto`, the mean capped squared distance. Lower is better. */
  cost: number;
  /** Whether the fit came to rest, and lies clearly closer than chance would put it. */
  converged: boolean;
}

type Method = (
  problem: Problem,
  kind: TransformKind,
  initial: Start | undefined,
  sides: Side[],
) => Promise<Outcome>;

const METHODS: Record<RegistrationMethod, Method> = {
  auto,
  l2: (problem, kind, initial) => mixtures(problem, kind, initial, false),
  'kernel-correlation': (problem, kind, initial) => mixtures(problem, kind, initial, true),
  em,
  'shape-context': shapeContext,
};

const MOST_REFINING = 6000;

function startOf(problem: Problem, { initial, kind }: Request): Start | undefined {
  if (initial === undefined) return undefined;
  const { dimension, trueScale, mirrorings } = problem;
  if (initial === 'centroids')
    return startFrom(centred(dimension, kind === 'rigid' ? trueScale : 1, mirrorings[0]), 1);
  const handedness = determinant(linearPart(initial));
  if (handedness === 0) throw new ShapefitError('INVALID_OPTION', 'initial flattens space');
  if (!mirrorings.includes(handedness < 0)) {
    throw new ShapefitError('INVALID_OPTION', 'initial mirrors the set, which needs mirror: true');
  }
  const start = startFrom(betweenFrames(problem, initial), 1);
  return kind === 'rigid' ? withScale(start, trueScale) : start;
}

/** To refine a pose, `auto` looks at only a few of the moving points: indexing all would be waste. */
function lightened(moving: Side, { method, kind, initial }: Request): Side {
  const { points } = moving;
  const needed = Math.max(MOST_REFINING, Math.ceil(points.count / 25));
  const refines = initial && method === 'auto' && isPose(kind) && points.dimension <= 3;
  return refines && points.count > 2 * needed
    ? { ...moving, points: points.sample(needed) }
    : moving;
}

/** Finds the transform that brings one set of points onto another. */
export async function register(
  moving: Points | ShapeLike,
  fixed: Points | ShapeLike,
  options: RegisterOptions = {},
): Promise<Registration> {
  const sides = readSides({ moving, fixed });
  const request = readRequest(options, sides[0].points.dimension);
  const landmarks = readLandmarks(options.landmarks ?? [], sides);
  sides[0] = lightened(sides[0], request);
  const opposed = framesOppose(sides[0].frame, sides[1].frame);

  return Crew.run(options, async (crew) => {
    const sets = await Promise.all(sides.map(({ points }) => indexSet(crew, points)));
    const problem = new Problem(
      crew,
      sets,
      landmarks,
      request.mirror ? [opposed, !opposed] : [opposed],
    );
    crew.report(1, 3);
    const { transform, scale, cost, settled } = await METHODS[request.method](
      problem,
      request.kind,
      startOf(problem, request),
      sides,
    );
    crew.report(2, 3);
    const { convincing, misfit, ...verdict } = await judge(
      problem,
      sides,
      transform,
      scale,
      request.maxDistance,
    );
    crew.report(3, 3);
    return { transform, ...verdict, cost: cost ?? misfit, converged: settled && convincing };
  });
}
