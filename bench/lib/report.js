import { table } from '../../dist/internals.js';

export function report(title, rows) {
  process.stdout.write(`\n${title}\n${table(rows, 'right').join('')}`);
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The result of `work`, and the median of its times in milliseconds. */
export async function timed(work, repeats = 1) {
  const times = [];
  let result;
  for (let repeat = 0; repeat < repeats; repeat++) {
    const start = performance.now();
    result = await work();
    times.push(performance.now() - start);
  }
  return { result, ms: median(times) };
}

/** How many times faster than a peer, if the peer ran. */
export const speedUp = (peerMs, ms) => (peerMs ? `${(peerMs / ms).toFixed(1)}×` : '');
