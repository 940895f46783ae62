// What a matrix costs its host: pauses of the event loop, and memory.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { distanceMatrix, readShapes } from '../../dist/index.js';
import { dataPath } from '../lib/data.js';
import { report } from '../lib/report.js';

async function longestPause(work) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await setTimeout(5);
  await work();
  await setTimeout(5);
  delays.disable();
  return (delays.max / 1e6).toFixed(1);
}

export async function run({ quick }) {
  const shapes = await readShapes(dataPath('kimia99/labels.csv'));
  const pauses = [];
  for (let repeat = 0; repeat < 5; repeat++)
    pauses.push(await longestPause(() => distanceMatrix(shapes)));
  report('Longest gap of a 1 ms timer during the Kimia-99 matrix, five runs', [['ms', ...pauses]]);

  const sizes = quick
    ? [[2, 20_000]]
    : [
        [99, 99],
        [800, 800],
        [2, 100_000],
        [100_000, 2],
      ];
  const script = join(import.meta.dirname, '../lib/matrix-memory.js');
  const megabytes = (size) =>
    execFileSync(process.execPath, [script, ...size.map(String)], { encoding: 'utf8' }).trim();
  report(
    'Peak memory of a matrix beyond its shapes and result',
    sizes.map((size) => [size.join(' × '), `${megabytes(size)} MB`]),
  );
}
