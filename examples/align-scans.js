// node align-scans.js MOVING FIXED: aligns two partial scans, and measures how well they agree.
import { deviation, readPoints, register } from 'shapefit';

const [moving, fixed] = await Promise.all(process.argv.slice(2, 4).map((file) => readPoints(file)));
const { transform, overlap, converged } = await register(moving, fixed);
const { distances } = await deviation(transform.apply(moving), fixed);
const median = distances.sort()[distances.length >> 1];
console.log(JSON.stringify({ converged, overlap, median, matrix: transform.matrix }));
