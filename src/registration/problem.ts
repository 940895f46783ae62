// Two indexed sets, and the kernels that every method runs on samples of them.
import { type Matrix, mapPoints, scalingAbout } from '../geometry/matrix.js';
import type { PointSet } from '../geometry/point-set.js';
import { type Crew, callNative } from '../native/crew.js';
import type {
  Fit,
  Fitting,
  IndexedSet,
  Model,
  Sample,
  Schedules,
  Start,
  Thinning,
} from '../native/registration-jobs.js';
import { ShapefitError } from '../support/errors.js';

export type Pair = readonly [moving: Sample, fixed: Sample];

export async function indexSet(crew: Crew, { data, dimension }: PointSet): Promise<IndexedSet> {
  return crew.keep(await crew.call('indexPoints', { points: data, dimension }));
}

/** From a set's own units to its frame. */
export function toFrame({ centre, radius }: IndexedSet): Matrix {
  return scalingAbout(
    [...centre],
    Array.from(centre, () => 1 / radius),
  );
}

export function bestFirst<T extends { score: number }>(
  fits: readonly T[],
  worth = (fit: T): number => fit.score,
): T[] {
  return fits
    .map((fit) => ({ fit, worth: worth(fit) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ fit }) => fit);
}

export class Problem {
  readonly crew: Crew;
  readonly moving: IndexedSet;
  readonly fixed: IndexedSet;
  readonly dimension: number;
  /** The scale between the frames that leaves sizes as they are. */
  readonly trueScale: number;
  /** Whether to try the coordinates mirrored, unmirrored, or both. The usual one is first. */
  readonly mirrorings: readonly boolean[];
  readonly landmarks: Fitting['landmarks'];

  constructor(
    crew: Crew,
    [moving, fixed]: IndexedSet[],
    landmarks: PointSet[],
    mirrorings: boolean[],
  ) {
    for (const [role, set] of Object.entries({ moving, fixed })) {
      if (set.extended) continue;
      const came = set.count > 1 ? 'points that are all equal' : 'one point';
      throw new ShapefitError(
        'DEGENERATE',
        `${role}: expected a set with some extent, but got ${came}`,
      );
    }
    this.crew = crew;
    this.moving = moving;
    this.fixed = fixed;
    this.dimension = moving.centre.length;
    this.trueScale = moving.radius / fixed.radius;
    this.mirrorings = mirrorings;
    this.landmarks = {
      from: mapPoints(toFrame(moving), landmarks[0]).data,
      to: mapPoints(toFrame(fixed), landmarks[1]).data,
    };
  }

  get whole(): Pair {
    return [this.moving, this.fixed];
  }

  /** The number of points in the larger set. */
  get size(): number {
    return Math.max(this.moving.count, this.fixed.count);
  }

  async thin(scale: number, count: number, more: Partial<Thinning> = {}): Promise<Pair> {
    const { samples } = await this.crew.call('thinPoints', {
      moving: this.moving.handle,
      fixed: this.fixed.handle,
      scale: Math.min(Math.max(scale, 1e-6), 1e6),
      count,
      keep: true,
      metrics: false,
      ...more,
    });
    return [this.crew.keep(samples[0]), this.crew.keep(samples[1])];
  }

  pick({ handle }: Sample, count: number): Sample & { sources: Int32Array } {
    return this.crew.keep(callNative('pickPoints', { sample: handle, count }));
  }

  /** Runs a method from each of `starts`. */
  async fit<Name extends keyof Schedules>(
    name: Name,
    [moving, fixed]: Pair,
    model: Model,
    starts: readonly Start[],
    schedule: Schedules[Name] & { iterations: number },
  ): Promise<Fit[]> {
    const { landmarks } = this;
    const input = {
      moving: moving.handle,
      fixed: fixed.handle,
      model,
      landmarks,
      starts,
      ...schedule,
    };
    return (await this.crew.call<keyof Schedules>(name, input)).fits;
  }
}
