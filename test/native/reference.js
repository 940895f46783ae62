// The first paper's equations, written for clarity and not for speed.
import { multiply, solve, sum, transpose } from '../support/algebra.js';
import { distance } from '../support/figures.js';

export const gauss = (a, b, width) => Math.exp(-(distance(a, b) ** 2) / (2 * width ** 2));
export const thinPlate = (r) => (r > 0 ? r * r * Math.log(r) : 0);

/** Histograms of [x, y, tangent x, tangent y] rows, with the angle of one of equation 2's conditions. */
export function histograms(samples, { rings, sectors, innerRadius, outerRadius }, condition = 0) {
  return samples.map(([x, y, tx, ty], centre) => {
    const counts = new Array(rings * sectors).fill(0);
    for (const [index, [px, py]] of samples.entries()) {
      const radius = Math.hypot(px - x, py - y);
      if (index === centre || radius >= outerRadius) continue;
      const steps =
        ((rings - 1) * Math.log(radius / innerRadius)) / Math.log(outerRadius / innerRadius);
      const [beta, theta] = [Math.atan2(py - y, px - x), Math.atan2(ty, tx)];
      const angle = [beta - theta, beta - theta - Math.PI, theta - beta, theta - beta + Math.PI][
        condition
      ];
      const turn = (angle / (2 * Math.PI) + 2) % 1;
      counts[Math.max(0, Math.floor(steps) + 1) * sectors + Math.floor(turn * sectors)]++;
    }
    return counts;
  });
}

/** Equation 1, scaled to lie between 0 and 1. */
export function costMatrix(queries, templates) {
  const chiSquare = (a, b) =>
    sum(a.map((count, k) => (count + b[k] ? (count - b[k]) ** 2 / (count + b[k]) : 0)));
  return queries.map((a) => templates.map((b) => chiSquare(a, b) / (2 * (queries.length - 1))));
}

/** Whether passing partners round some cycle saves more than `slack` for each of its steps. */
export function canImprove(costs, partners, slack) {
  // Floyd-Warshall: an assignment is optimal exactly when no cycle is negative.
  const paths = costs.map((row, i) =>
    partners.map((partner) => row[partner] - row[partners[i]] + slack),
  );
  for (const via of paths.keys()) {
    for (const from of paths) {
      for (const to of paths.keys()) from[to] = Math.min(from[to], from[via] + paths[via][to]);
    }
    if (paths.some((row, i) => row[i] < 0)) return true;
  }
  return false;
}

/** Equation 4, from equal weights. Returns the moved points. */
export function affineFit(
  from,
  to,
  { affineWidth, affineAnnealing, annealingIterations, affineIterations },
) {
  const x = from.map((point) => [...point, 1]);
  let weights = x.map(() => 1);
  let moved;
  for (let iteration = 1; iteration <= affineIterations; iteration++) {
    const weighted = transpose(x.map((row, i) => row.map((value) => value * weights[i])));
    moved = multiply(x, solve(multiply(weighted, x), multiply(weighted, to)));
    const width = affineWidth * affineAnnealing ** Math.min(iteration, annealingIterations);
    weights = moved.map((point, i) => gauss(point, to[i], width));
  }
  return moved;
}

/** The two logarithms of equation 5. */
export function divergence(moved, fixed, width) {
  const overlap = (a, b) => sum(a.map((p) => sum(b.map((q) => gauss(p, q, width)))));
  return -2 * Math.log(overlap(moved, fixed)) + Math.log(overlap(moved, moved));
}
