// node scripts/soak.js [CALLS [AT_ONCE]]: memory over a million calls, and how soon a signal acts.
import { setTimeout } from 'node:timers/promises';
import { getHeapSpaceStatistics } from 'node:v8';
import { report } from '../bench/lib/report.js';
import { mapped, surface, turn } from '../bench/lib/surface.js';
import {
  compare,
  deviation,
  distanceMatrix,
  readPoints,
  register,
  Shape,
  ShapeIndex,
} from '../dist/index.js';
import { blob } from '../test/support/figures.js';

const [MOST_MS, MOST_MEGABYTES] = [100, 20];
const LANES = Number(process.argv[3] ?? 4);
const shapes = Array.from({ length: 200 }, (_, seed) => blob(seed, 40));

async function signals() {
  const many = Array.from({ length: 9000 }, (_, at) =>
    Shape.fromOutline(shapes[at % 200], { name: `${at}` }),
  );
  const [moving, fixed] = [surface(1e6, 1), mapped(surface(1e6, 2), turn)];
  const text = Buffer.from('1.2345 2.3456 3.4567\n'.repeat(5e6));
  const index = await ShapeIndex.open();
  const jobs = {
    'matrix, fused': (signal) => distanceMatrix(many, { signal }),
    'matrix, combined': (signal) => distanceMatrix(many, { signal, method: 'combined' }),
    'index.add': (signal) => index.add(many, { signal }),
    'register, rigid': (signal) => register(moving, fixed, { signal }),
    'register, tps': (signal) => register(moving, fixed, { signal, transform: 'tps' }),
    'register, tps by l2': (signal) =>
      register(moving, fixed, { signal, transform: 'tps', method: 'l2' }),
    deviation: (signal) => deviation(moving, fixed, { signal }),
    readPoints: (signal) => readPoints(text, { signal }),
  };
  const rows = [];
  for (const [name, job] of Object.entries(jobs)) {
    let worst = 0;
    for (const delay of [5, 20, 50, 90, 150, 250, 400, 700]) {
      const due = performance.now() + delay;
      await job(AbortSignal.timeout(delay)).catch((error) => {
        if (error.name !== 'TimeoutError') throw error;
        worst = Math.max(worst, performance.now() - due);
      });
      await setTimeout(20);
    }
    rows.push([name, worst.toFixed(0)]);
    if (worst > MOST_MS) process.exitCode = 1;
  }
  await index.close();
  report('The longest wait for a signal to stop the work, ms', rows);
}

async function memory(calls) {
  const rows = [];
  let next = 0;
  const call = (n) => {
    const [a, b] = [shapes[n % 200], shapes[(n * 7 + 1) % 199]];
    if (n % 1000 === 0) return register(a, b);
    if (n % 100 === 1) return compare(a, []).catch(() => {});
    if (n % 100 === 2) return distanceMatrix([a, b]);
    return compare(a, b, { method: n % 100 === 3 ? 'combined' : 'fused' });
  };
  for (const mark of [...[1e4, 5e4, 1e5, 2e5, 5e5].filter((count) => count < calls), calls]) {
    const lane = async () => {
      while (next < mark) await call(next++);
    };
    await Promise.all(Array.from({ length: LANES }, lane));
    const young = getHeapSpaceStatistics().find((space) => space.space_name === 'new_space');
    rows.push([
      mark,
      Math.round(process.memoryUsage.rss() / 1e6),
      Math.round(young.space_size / 1e6),
    ]);
  }
  if (rows.some(([, megabytes]) => megabytes > rows[0][1] + MOST_MEGABYTES)) process.exitCode = 1;
  report(
    `Calls, ${LANES} at once; resident memory in MB, and V8's young generation within it`,
    rows,
  );
}

await memory(Number(process.argv[2] ?? 1e6));
await signals();
