// Re-ranking: shapes are alike if random walks from them, over the graph of the templates' nearest
// neighbours, end in the same places. It uses no labels.
import type { Chances } from '../native/collection-jobs.js';
import type { Crew } from '../native/crew.js';
import { least } from '../support/least.js';
import { ranges, type Steps } from '../support/task.js';
import type { DistanceMatrix } from './all-pairs.js';

const NEIGHBOURS = 10;
const STEPS = 8;
/** The weight of a link that only one of its ends makes, and of one that both do. */
const [ONE_WAY, MUTUAL] = [0.15, 1.3];
/** The pairwise distance's share in the result, which orders what the walks do not tell apart. */
const PAIRWISE = 0.02;

interface Node {
  /** To each template. */
  distances: Float32Array;
  /** The distance to its last neighbour. A template is its own first. */
  reach: number;
  /** The usual distance to a neighbour. Distances count in these, so tight classes do not rule. */
  scale: number;
}

function* nodesOf({ data, columns }: DistanceMatrix, first: number, last: number): Steps<Node[]> {
  const count = Math.min(NEIGHBOURS, Math.ceil(Math.sqrt(columns)));
  const nodes: Node[] = [];
  for (let row = first; row < last; row++) {
    const distances = data.subarray(row * columns, (row + 1) * columns);
    const nearest = least(distances, count).map((column) => distances[column]);
    nodes.push({
      distances,
      reach: nearest[count - 1],
      scale: nearest.reduce((a, b) => a + b) / count + 0.02,
    });
    yield;
  }
  return nodes;
}

const relative = (from: Node, templates: Node[], to: number): number =>
  from.distances[to] / Math.sqrt(from.scale * templates[to].scale);

function addLinks(node: Node, templates: Node[], targets: number[], weights: number[]): void {
  const first = weights.length;
  let total = 0;
  for (let to = 0; to < templates.length; to++) {
    const outward = node.distances[to] <= node.reach;
    const inward = node.distances[to] <= templates[to].reach;
    if (!outward && !inward) continue;
    // The floor keeps near copies from holding a walk between them.
    const gap = Math.min(Math.max(relative(node, templates, to), 0.5), 8);
    const weight = Math.exp(-gap * gap) * (outward && inward ? MUTUAL : ONE_WAY);
    targets.push(to);
    weights.push(weight);
    total += weight;
  }
  for (let at = first; at < weights.length; at++) weights[at] /= total;
}

/** The chances of a first step from each of `nodes`. */
function* firstSteps(nodes: Node[], templates: Node[]): Steps<Chances> {
  const [offsets, targets, weights]: number[][] = [[0], [], []];
  for (const node of nodes) {
    addLinks(node, templates, targets, weights);
    offsets.push(targets.length);
    yield;
  }
  return {
    offsets: new Int32Array(offsets),
    nodes: new Int32Array(targets),
    weights: new Float32Array(weights),
  };
}

function* symmetrise({ data, rows: size }: DistanceMatrix): Steps<void> {
  for (let row = 0; row < size; row++) {
    for (let column = row + 1; column < size; column++) {
      const mean = (data[row * size + column] + data[column * size + row]) / 2;
      data[row * size + column] = mean;
      data[column * size + row] = mean;
    }
    yield;
  }
}

function rewrite(node: Node, templates: Node[], overlaps: Float32Array): void {
  for (let to = 0; to < templates.length; to++) {
    // Fading keeps a shape's own copy first, at 0.
    const apart = Math.max(1 - overlaps[to], 0) * Math.min(2 * relative(node, templates, to), 1);
    node.distances[to] = (1 - PAIRWISE) * apart + PAIRWISE * node.distances[to];
  }
}

/** Rewrites `matrix`. `among` is between its templates, and may be the same. */
export async function rerank(
  crew: Crew,
  matrix: DistanceMatrix,
  among: DistanceMatrix,
): Promise<void> {
  const { rows, columns } = matrix;
  if (!rows || !columns) return;
  await crew.run(symmetrise(among));
  const templates = await crew.run(nodesOf(among, 0, columns));
  const graph = await crew.run(firstSteps(templates, templates));
  const diffusion = crew.keep(await crew.call('diffuse', { ...graph, steps: STEPS })).handle;
  await crew.forEach(ranges(rows, 64), async ({ start, end }) => {
    const queries = await crew.run(nodesOf(matrix, start, end));
    const starts = await crew.run(firstSteps(queries, templates));
    const { overlaps } = await crew.call('overlapWalks', { ...starts, diffusion });
    for (const [row, query] of queries.entries()) {
      rewrite(query, templates, overlaps.subarray(row * columns));
      await crew.breathe();
    }
  });
}
