// Aligns two partial scans of one object, and measures how well they agree.
import { deviation, register } from 'shapefit';
import { mapped, surface, turn } from '../bench/lib/surface.js';

const first = surface(20_000, 1, ([x]) => x < 0.7);
const second = mapped(
  surface(30_000, 2, ([x]) => x > -0.4),
  turn,
);

const { transform, overlap, rmse, converged } = await register(first, second);
const { distances } = await deviation(transform.apply(first), second);
console.log({ converged, overlap, rmse, median: distances.sort()[distances.length >> 1] });
