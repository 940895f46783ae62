// What the library costs its host: its start, pauses of the event loop, and memory.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { distanceMatrix, readShapes } from '../../dist/index.js';
import { dataPath } from '../lib/data.js';
import { median, report } from '../lib/report.js';

async function longestPause(work) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await setTimeout(5);
  await work();
  await setTimeout(5);
  delays.disable();
  return (delays.max / 1e6).toFixed(1);
}

function startUp() {
  const script = `
    const began = process.hrtime.bigint();
    const { compare } = await import('${new URL('../../dist/index.js', import.meta.url)}');
    await compare([[0, 0], [4, 0], [0, 3]], [[0, 0], [4, 1], [3, 3], [0, 3]]);
    console.log(Number(process.hrtime.bigint() - began) / 1e6);`;
  const once = () => Number(execFileSync(process.execPath, ['--input-type=module', '-e', script]));
  report('The import and a first compare, median of 21', [
    ['ms', median(Array.from({ length: 21 }, once)).toFixed(0)],
  ]);
}

export async function run({ quick }) {
  startUp();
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
