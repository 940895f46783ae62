// Tries an installed shapefit on any runtime, with nothing else. --all adds a picture, which needs sharp.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compare, distanceMatrix, readShape, register, Shape, ShapeIndex } from 'shapefit';

const outline = (lobes, angle = 0) =>
  Array.from({ length: 90 }, (_, at) => {
    const along = (2 * Math.PI * at) / 90;
    const radius =
      3 + Math.cos(lobes * along) + 0.6 * Math.sin(2 * along + 1) + 0.3 * Math.sin(along);
    return [radius * Math.cos(along + angle), radius * Math.sin(along + angle)];
  });

async function main() {
  for (const method of ['fused', 'combined']) {
    assert((await compare(outline(3), outline(3, 2), { method })).distance < 0.01);
    const { data } = await distanceMatrix([outline(3), outline(7)], { method });
    assert(data[0] < 0.01 && data[1] > 0.1);
  }
  const lift = (points) => points.map(([x, y], at) => [x, y, Math.sin(at / 9)]);
  const { transform } = await register(lift(outline(3)), lift(outline(3, 2)));
  assert(Math.abs(transform.matrix[0][0] - Math.cos(2)) < 0.01);
  const bent = outline(3).map(([x, y]) => [x + 0.02 * y * y, y]);
  assert((await register(outline(3), bent, { transform: 'tps' })).rmse < 0.05);

  // An abort unwinds C++ on the pool's threads.
  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: () => stop.abort() };
  await assert.rejects(distanceMatrix(Array(60).fill(bent), options), { name: 'AbortError' });

  const text = new TextEncoder().encode(outline(3).join('\n'));
  assert((await compare(await readShape(text), outline(3))).distance < 0.01);
  if (process.argv.includes('--all')) {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 10 10"><polygon points="${outline(3)}"/></svg>`;
    const drawn = await readShape(new TextEncoder().encode(svg));
    assert((await compare(drawn, outline(3))).distance < 0.2);
  }
  await search(outline(3, 1));
  console.log('shapefit works');
}

async function search(query) {
  const folder = mkdtempSync(join(tmpdir(), 'shapefit é #'));
  const index = await ShapeIndex.open(join(folder, 'a.ix'));
  await index.add([3, 5].map((lobes) => Shape.fromOutline(outline(lobes), { name: `${lobes}` })));
  assert.equal((await index.search(query))[0].name, '3');
  await index.close();
  rmSync(folder, { recursive: true });
}

void main();
