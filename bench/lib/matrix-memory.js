// Prints the growth of resident memory during one matrix, in a process of its own.
import { distanceMatrix, readShapes } from '../../dist/index.js';
import { dataPath } from './data.js';

const shapes = await readShapes(dataPath('kimia99/labels.csv'));
const [queries, against] = process.argv
  .slice(2)
  .map((count) =>
    Array.from({ length: Number(count) }, (_, index) => shapes[index % shapes.length]),
  );
const before = process.memoryUsage.rss();
const { data } = await distanceMatrix(queries, { against });
console.log(((1024 * process.resourceUsage().maxRSS - before - data.byteLength) / 1e6).toFixed(0));
