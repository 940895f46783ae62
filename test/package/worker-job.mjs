// Uses an installed shapefit from workers alone, and terminates them in mid-call.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { compare, Shape, ShapeIndex } from 'shapefit';

if (isMainThread) {
  const folder = mkdtempSync(join(tmpdir(), 'shapefit-'));
  const path = join(folder, 'a.ix');
  for (let round = 0; round < 8; round++) {
    const worker = new Worker(new URL(import.meta.url), { workerData: { path, round } });
    const [size] = await once(worker, 'message');
    assert(size > round, 'what earlier workers added is still there');
    await setTimeout(5 * round);
    await worker.terminate();
  }
  rmSync(folder, { recursive: true });
  console.log('shapefit works');
} else {
  const { path, round } = workerData;
  const index = await ShapeIndex.open(path);
  for (let n = 0; ; n++) {
    const outline = { dimension: 2, data: [0, 0, 4, 0, n, 3] };
    await compare(outline, outline);
    await index.add([Shape.fromOutline(outline, { name: `${round} ${n}` })]);
    if (!n) parentPort.postMessage(index.size);
  }
}
