// How the library behaves in someone else's process.
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { runInNewContext } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import {
  compare,
  distanceMatrix,
  readShape,
  register,
  Shape,
  Transform,
} from '../../dist/index.js';
import { blob, LETTER_F, maskOf, posed } from '../support/figures.js';
import { asCsv, libraryUrl, root, runNode } from '../support/scratch.js';

const run = (script, env) =>
  runNode(['--input-type=module', '-e', script], { env: { ...process.env, ...env } });

test('the addon makes no external array buffer, and takes no thread from libuv', () => {
  const folder = join(root, 'prebuilds');
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.node'));
  expect(files).not.toEqual([]);
  for (const file of files) {
    const imported = readFileSync(join(folder, file), 'latin1').match(/napi_\w+/g);
    expect(imported).toContain('napi_create_arraybuffer');
    expect(imported.filter((name) => /external_(array)?buffer|async_work/.test(name))).toEqual([]);
  }
});

test('timers, file reads and DNS go on during a long batch', async () => {
  const stop = new AbortController();
  const started = new EventTarget();
  const onProgress = () => started.dispatchEvent(new Event('progress'));
  const batch = distanceMatrix(Array(5000).fill(blob(1)), { signal: stop.signal, onProgress });
  await once(started, 'progress');
  const others = Promise.all([setTimeout(5), readFile(import.meta.filename), lookup('localhost')]);
  expect(await Promise.race([batch, others])).toHaveLength(3);
  stop.abort();
  await expect(batch).rejects.toMatchObject({ name: 'AbortError' });
});

test.each(['stop.abort()', 'process.exit(0)'])(
  'the process ends after %s in mid-batch',
  (ending) => {
    const { status, stderr } = run(`
    const { distanceMatrix } = await import('${libraryUrl}');
    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: () => ${ending} };
    await distanceMatrix(Array(9000).fill(${JSON.stringify(LETTER_F)}), options).catch(() => {});`);
    expect([status, stderr]).toEqual([0, '']);
  },
);

test.skipIf(process.platform !== 'linux')(
  'the pool starts on first use, and sleeps when idle',
  () => {
    const { stdout } = run(`
    import { readdirSync, readFileSync } from 'node:fs';
    import { setTimeout } from 'node:timers/promises';
    const { compare } = await import('${libraryUrl}');
    const threads = () => readdirSync('/proc/self/task');
    const states = (ids) => ids.map((id) => readFileSync('/proc/self/task/' + id + '/status', 'utf8').match(/State:\\s+\\w|switches:\\s+\\d+/g).join());
    const before = threads();
    await compare(${JSON.stringify(LETTER_F)}, ${JSON.stringify(LETTER_F)});
    const pool = threads().filter((id) => !before.includes(id));
    await setTimeout(300);
    const first = states(pool);
    await setTimeout(300);
    console.log(JSON.stringify([first, states(pool)]));`);
    const [first, second] = JSON.parse(stdout);
    expect(first[0]).toMatch(/State:\s+S/);
    expect(second).toEqual(first);
  },
);

test('shapes and transforms pass between threads', async () => {
  const worker = new Worker(
    `const { parentPort } = require('node:worker_threads');
     parentPort.on('message', async ([a, b, initial]) => {
       const { compare, register } = await import('${libraryUrl}');
       parentPort.postMessage([await compare(a, b, { method: 'combined' }), await register(a, b, { initial })]);
     });`,
    { eval: true },
  );
  onTestFinished(() => worker.terminate());
  const a = Shape.fromOutline(blob(1), { frame: 'plane', name: 'a' });
  const b = Shape.fromOutline(posed(blob(2), { angle: 1 }), { frame: 'image' });
  const { transform: initial } = await register(a, b);
  worker.postMessage([a, b, initial]);
  const [theirs] = await once(worker, 'message');
  const ours = [await compare(a, b, { method: 'combined' }), await register(a, b, { initial })];
  for (const [at, { transform }] of theirs.entries())
    expect(Transform.fromJSON(transform).apply(blob(3))).toEqual(ours[at].transform.apply(blob(3)));
});

test('ImageData, whose fields are getters, and arrays of another realm are taken', async () => {
  const mask = maskOf(40, 30, (x, y) => x > 5 && x < 30 && y > 4 && y < x * 0.8);
  const rgba = [...mask.data].flatMap((inside) => [0, 0, 0, 255 * inside]);
  const image = runInNewContext(
    `const data = Uint8ClampedArray.from(rgba);
     new (class ImageData { get width() { return 40; } get height() { return 30; } get data() { return data; } })()`,
    { rgba },
  );
  expect(Shape.fromMask(image).rings).toEqual(Shape.fromMask(mask).rings);
  const bytes = runInNewContext('Uint8Array.from(text)', { text: Buffer.from(asCsv(LETTER_F)) });
  expect((await readShape(bytes)).rings[0].toArray()).toEqual(LETTER_F);
});
