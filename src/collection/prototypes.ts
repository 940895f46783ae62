// The paper's mode templates: a few real shapes that stand for many.
import type { Shape, ShapeLike } from '../geometry/shape.js';
import { Crew } from '../native/crew.js';
import type { DistanceMatrix } from '../recognition/all-pairs.js';
import { distanceMatrix } from '../recognition/distance-matrix.js';
import type { MatchOptions } from '../recognition/methods.js';
import { ShapeList } from '../recognition/shape-list.js';
import { least } from '../support/least.js';
import type { LimitOptions } from '../support/limits.js';
import { COUNT, checkOptions, numberOption } from '../support/options.js';

export interface PrototypeOptions extends MatchOptions, LimitOptions {
  /** By default, as many as there are labels, or 3 if that is more. */
  clusters?: number;
}

/** The member that is nearest to the others, as their template. */
function medoid(members: number[], { data, columns }: DistanceMatrix): number {
  const sums = members.map((template) =>
    members.reduce((sum, query) => sum + data[query * columns + template], 0),
  );
  return members[least(sums, 1)[0]];
}

/** One shape for each label in each cluster, in the order of `shapes`. */
export async function selectPrototypes(
  shapes: readonly ShapeLike[],
  options: PrototypeOptions = {},
): Promise<Shape[]> {
  checkOptions(options);
  const list = new ShapeList('shapes', shapes);
  const labels = Array.from(list.slice(), (shape) => shape.label);
  const wanted = numberOption(
    'clusters',
    options.clusters,
    Math.max(new Set(labels).size, 3),
    COUNT,
  );
  const matrix = await distanceMatrix(shapes, { ...options, against: undefined, rerank: false });
  if (!list.length) return [];

  return Crew.run(options, async (crew) => {
    const { clusters } = await crew.call('clusterPoints', {
      points: matrix.data,
      count: list.length,
      clusters: Math.min(wanted, list.length),
    });
    const groups = Map.groupBy(clusters.keys(), (at) => JSON.stringify([clusters[at], labels[at]]));
    const chosen: number[] = [];
    for (const members of groups.values()) {
      chosen.push(medoid(members, matrix));
      await crew.breathe();
    }
    return chosen.sort((a, b) => a - b).map((index) => list.at(index));
  });
}
