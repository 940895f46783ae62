// An index of warped MPEG-7 outlines: its size, and a search's speed and recall.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { distanceMatrix, readShapes, ShapeIndex } from '../../dist/index.js';
import { least } from '../../dist/internals.js';
import { dataPath } from '../lib/data.js';
import { mean, median, report, speedUp, timed } from '../lib/report.js';
import { warper } from '../lib/warped.js';

export async function run({ quick }) {
  const count = quick ? 14_000 : 100_000;
  const sources = await readShapes(dataPath('mpeg7/labels.csv'));
  const warped = warper(sources);
  const shapes = Array.from({ length: count }, (_, n) => warped(n));
  const queries = Array.from({ length: 30 }, (_, n) => warped(1_400_003 + 47 * n));
  const folder = mkdtempSync(join(tmpdir(), 'shapefit-'));
  const path = join(folder, 'index');
  try {
    const index = await ShapeIndex.open(path);
    const adding = await timed(() => index.add(shapes));
    const { data } = await distanceMatrix(queries, { against: shapes });
    const [some, others] = [shapes.slice(0, 40), shapes.slice(40, 200)];
    const rows = [['threads', 'ms a search', 'all pairs, ms', 'faster', 'recall of the top 10']];
    for (const threads of [1, 2]) {
      const [times, pairTimes, recalls] = [[], [], []];
      for (const [row, query] of queries.entries()) {
        const { result, ms } = await timed(() => index.search(query, { threads }), 3);
        const exact = least(data.subarray(row * count, (row + 1) * count), 10);
        times.push(ms);
        // By turns, since the machine's speed drifts. Describing the shapes is taken off.
        const pairs = (rows) => timed(() => distanceMatrix(rows, { against: others, threads }));
        pairTimes.push(
          ((await pairs(some)).ms - (await pairs(some.slice(0, 8))).ms) / (32 * others.length),
        );
        recalls.push(result.filter(({ name }) => exact.includes(Number(name))).length / 10);
      }
      const pairMs = mean(pairTimes);
      rows.push([
        threads,
        mean(times).toFixed(1),
        (pairMs * count).toFixed(0),
        speedUp(pairMs * count, mean(times)),
        mean(recalls).toFixed(3),
      ]);
    }
    await index.close();
    report(`Search among ${count} shapes`, rows);
    const script = join(import.meta.dirname, '../lib/index-memory.js');
    const opened = [0, 1, 2].map(() => JSON.parse(execFileSync(process.execPath, [script, path])));
    report('The index', [
      ['shapes added a second', ((1000 * count) / adding.ms).toFixed(0)],
      ['file, MB', (statSync(path).size / 1e6).toFixed(0)],
      ['time to open, ms', median(opened.map(({ ms }) => ms)).toFixed(0)],
      ['peak memory of a process that searches, MB', opened[0].megabytes.toFixed(0)],
    ]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
