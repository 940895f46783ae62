import type { PointSet } from '../geometry/point-set.js';
import type { Crew } from '../native/crew.js';
import type { Sample } from '../native/registration-jobs.js';
import { inRuns, type Steps } from '../support/task.js';

export interface Partners {
  /** For each point, the index of the nearest one in the other set. */
  nearest: Int32Array;
  distances: Float64Array;
}

function* distancesTo(
  points: PointSet,
  others: PointSet,
  nearest: Int32Array,
): Steps<Float64Array> {
  const { dimension, count, data } = points;
  const distances = new Float64Array(count);
  yield* inRuns(count, (index) => {
    let squared = nearest[index] < 0 ? Infinity : 0;
    for (let axis = 0; axis < dimension && nearest[index] >= 0; axis++) {
      const gap = data[index * dimension + axis] - others.data[nearest[index] * dimension + axis];
      squared += gap * gap;
    }
    distances[index] = Math.sqrt(squared);
  });
  return distances;
}

/** Within a `reach`, the search is in single precision; beyond it, the index is -1 and the distance Infinity. */
export async function partnersIn(
  crew: Crew,
  { set, points: others }: { set: Sample; points: PointSet },
  points: PointSet,
  reach = Infinity,
): Promise<Partners> {
  const { nearest } = await crew.call('nearestPoints', {
    set: set.handle,
    own: reach === Infinity ? others.data : new Float64Array(),
    points: points.data,
    reach,
  });
  return { nearest, distances: await crew.run(distancesTo(points, others, nearest)) };
}
