import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { compare, distanceMatrix } from '../../dist/index.js';
import { METHODS, quotaCores } from '../../dist/internals.js';
import { blob } from '../support/figures.js';
import { libraryUrl, runNode, scratch } from '../support/scratch.js';

const shapes = Array.from({ length: 18 }, (_, seed) => blob(seed, 40));

test.each(METHODS)(
  '%s gives the same bits on any number of threads, and in compare',
  async (method) => {
    const [one, ...others] = await Promise.all(
      [1, 2, 16].map((threads) =>
        distanceMatrix(shapes.slice(0, 4), { against: shapes, method, threads }),
      ),
    );
    for (const other of others) expect(other).toEqual(one);
    expect((await compare(shapes[3], shapes[7], { method })).distance).toBe(one.data[3 * 18 + 7]);
  },
);

test('a signal stops a matrix part of the way, and the pool works afterwards', async () => {
  const controller = new AbortController();
  let last;
  const onProgress = (progress) => {
    last = progress;
    controller.abort();
  };
  const many = Array.from({ length: 200 }, (_, index) => shapes[index % 18]);
  const stopped = distanceMatrix(many, { signal: controller.signal, onProgress });
  await expect(stopped).rejects.toMatchObject({ name: 'AbortError' });
  expect(last.done).toBeLessThan(last.total / 10);
  expect((await compare(shapes[0], shapes[0])).distance).toBe(0);
});

test('a worker that is terminated in mid-call leaves the others running', async () => {
  const script = `
    const { parentPort, workerData } = require('node:worker_threads');
    import(${JSON.stringify(libraryUrl)}).then(({ distanceMatrix }) =>
      distanceMatrix(Array(500).fill(workerData), { onProgress: () => parentPort.postMessage(0) }));`;
  const workers = [0, 1].map(
    (index) => new Worker(script, { eval: true, workerData: shapes[index] }),
  );
  await Promise.all(workers.map((worker) => once(worker, 'message')));
  await workers[0].terminate();
  await once(workers[1], 'message');
  await workers[1].terminate();
  expect((await compare(shapes[0], shapes[0])).distance).toBe(0);
});

// A sanitized build has only one variant.
test.skipIf(process.env.SHAPEFIT_ADDON)(
  'the baseline build agrees with the chosen one, and the process ends by itself',
  async () => {
    const script = `
    const { distanceMatrix } = await import(${JSON.stringify(libraryUrl)});
    console.log(JSON.stringify([...(await distanceMatrix(${JSON.stringify(shapes.slice(0, 6))})).data]));`;
    const env = { ...process.env, SHAPEFIT_CPU: 'baseline' };
    const { stdout, status } = runNode(['--input-type=module', '-e', script], { env });
    expect(status).toBe(0);
    const { data } = await distanceMatrix(shapes.slice(0, 6));
    for (const [at, value] of JSON.parse(stdout).entries()) {
      expect(Math.abs(value - data[at])).toBeLessThanOrEqual(0.02 * value);
    }
  },
);

test.each([
  [{ 'cpu.max': '150000 100000\n' }, 2],
  [{ 'cpu.max': 'max 100000\n' }, Infinity],
  [{ 'cpu/cpu.cfs_quota_us': '50000\n', 'cpu/cpu.cfs_period_us': '100000\n' }, 1],
  [{ 'cpu/cpu.cfs_quota_us': '-1\n', 'cpu/cpu.cfs_period_us': '100000\n' }, Infinity],
  [{}, Infinity],
  [{ 'slice/cpu.max': '300000 100000', 'slice/app/cpu.max': 'max 100000' }, 3, '0::/slice/app\n'],
  [
    { 'cpu/a/cpu.cfs_quota_us': '200000', 'cpu/a/cpu.cfs_period_us': '100000' },
    2,
    '5:cpuset:/b\n4:cpu,cpuacct:/a\n0::/c\n',
  ],
])('the container quota %j allows %d cores', (files, cores, memberships = '0::/') => {
  expect(quotaCores(scratch(files)(), memberships)).toBe(cores);
});
