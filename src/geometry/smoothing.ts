// Local regression along evenly spaced points. Widths are standard deviations, in points.
import { floats } from './scratch.js';

function gaussianWindow(width: number): Float64Array {
  const reach = Math.ceil(2.5 * width);
  const weights = new Float64Array(2 * reach + 1);
  let total = 0;
  for (let k = -reach; k <= reach; k++)
    total += weights[k + reach] = Math.exp(-0.5 * (k / width) ** 2);
  return weights.map((weight) => weight / total);
}

/** Adds `reach` points at each end: round a closed path, or an open one turned about its end. */
function extended(points: Float64Array, closed: boolean, reach: number): Float64Array {
  const count = points.length / 2;
  const longer = floats(points.length + 4 * reach);
  longer.set(points, 2 * reach);
  for (let k = 1; k <= reach; k++) {
    const inward = Math.min(k, count - 1);
    for (let axis = 0; axis < 2; axis++) {
      const last = 2 * (count - 1) + axis;
      longer[2 * (reach - k) + axis] = closed
        ? points[last - 2 * ((k - 1) % count)]
        : 2 * points[axis] - points[2 * inward + axis];
      longer[2 * (reach + k) + last] = closed
        ? points[2 * ((k - 1) % count) + axis]
        : 2 * points[last] - points[last - 2 * inward];
    }
  }
  return longer;
}

/** Projects each point onto the regression line of its neighbourhood. */
export function smooth(points: Float64Array, closed: boolean, width: number): Float64Array {
  const weights = gaussianWindow(width);
  const around = extended(points, closed, weights.length >> 1);
  const smoothed = floats(points.length);
  for (let at = 0; at < points.length; at += 2) {
    let mx = 0;
    let my = 0;
    let difference = 0;
    let product = 0;
    for (let k = 0; k < weights.length; k++) {
      const x = around[at + 2 * k] - points[at];
      const y = around[at + 2 * k + 1] - points[at + 1];
      mx += weights[k] * x;
      my += weights[k] * y;
      difference += weights[k] * (x * x - y * y);
      product += weights[k] * x * y;
    }
    // (cos, sin) of twice the line's angle gives the projection on its normal without a square root.
    const cos = difference - mx * mx + my * my;
    const sin = 2 * (product - mx * my);
    const size = Math.sqrt(cos * cos + sin * sin) || 1;
    smoothed[at] = points[at] + (mx - (cos * mx + sin * my) / size) / 2;
    smoothed[at + 1] = points[at + 1] + (my - (sin * mx - cos * my) / size) / 2;
  }
  return smoothed;
}

/** The unit slope of position against arc length, at points `first`, `first + stride`, ... */
export function tangents(
  points: Float64Array,
  closed: boolean,
  width: number,
  { first, stride, count }: { first: number; stride: number; count: number },
): Float64Array {
  const weights = gaussianWindow(width);
  const reach = weights.length >> 1;
  const around = extended(points, closed, reach);
  const directions = floats(2 * count);
  for (let index = 0; index < count; index++) {
    const at = 2 * (first + index * stride + reach);
    let x = 0;
    let y = 0;
    for (let k = 1; k <= reach; k++) {
      x += k * weights[reach + k] * (around[at + 2 * k] - around[at - 2 * k]);
      y += k * weights[reach + k] * (around[at + 2 * k + 1] - around[at - 2 * k + 1]);
    }
    if (x * x + y * y < 1e-20) {
      // At the tip of a spike with no width, the path turns through its left.
      x = around[at - 1] - around[at + 1];
      y = around[at] - around[at - 2];
    }
    const size = Math.sqrt(x * x + y * y) || 1;
    directions[2 * index] = x / size;
    directions[2 * index + 1] = y / size;
  }
  return directions;
}
