import { mean } from './report.js';

export const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

/** Only the first rows may have a truth. */
export const meanError = (moved, truth) =>
  mean(truth.map((point, at) => distance(point, moved[at])));

export function rmsRadius(points) {
  const centre = points[0].map((_, axis) => mean(points.map((point) => point[axis])));
  return Math.sqrt(mean(points.map((point) => distance(point, centre) ** 2)));
}

export const fitError = ({ transform }, { moving, truth }) =>
  meanError(transform.apply(moving).toArray(), truth);
