// Every feature through the library, the command and the server, on inputs that nothing was tuned to.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import * as library from '../../dist/index.js';
import { serve } from '../../dist/server/index.js';
import { command } from '../lib/processes.js';
import { seeded } from '../lib/random.js';
import { report, timed } from '../lib/report.js';
import { bend, mapped, surface, turn } from '../lib/surface.js';

const { Shape, ShapeIndex, compare, deviation, distanceMatrix, register, transformImage } = library;

function gear(seed, count) {
  const random = seeded(seed);
  const [teeth, depth, lean] = [3 + (seed % 9), random.between(0.1, 0.4), random.between(0.1, 0.4)];
  const data = new Float64Array(2 * count);
  for (let at = 0; at < count; at++) {
    const angle = (2 * Math.PI * at) / count;
    const radius =
      1 +
      depth * Math.tanh(3 * Math.sin(teeth * angle)) +
      lean * Math.cos(angle + 1) * Math.sin(2 * angle);
    data.set([radius * Math.cos(angle), radius * Math.sin(angle)], 2 * at);
  }
  return { dimension: 2, data };
}

const rowsOf = (points) => library.PointSet.from(points).toArray();

async function inputs(folder) {
  const shapes = Array.from({ length: 2000 }, (_, n) =>
    Shape.fromOutline(gear(n + 1, 200), { name: `g${n}`, label: `${n % 9}` }),
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="3000" height="3000" viewBox="-2 -2 4 4"><polygon points="${gear(4, 500).data}"/></svg>`;
  const photo = sharp(Buffer.from(svg)).flatten({ background: 'wheat' });
  const scans = [surface(1e6, 7), mapped(surface(1e6, 8), turn)];
  const ply = ({ data }) =>
    Buffer.concat([
      Buffer.from(
        `ply\nformat binary_little_endian 1.0\nelement vertex ${data.length / 3}\nproperty double x\nproperty double y\nproperty double z\nend_header\n`,
      ),
      new Uint8Array(data.buffer),
    ]);
  const files = {
    'a.csv': rowsOf(gear(1, 30)).join('\n'),
    'b.csv': rowsOf(gear(10, 30)).join('\n'),
    'a.svg': svg,
    'a.jpg': await photo.clone().jpeg().toBuffer(),
    'a.ply': ply(scans[0]),
    'b.ply': ply(scans[1]),
    'some.json': JSON.stringify(shapes.slice(0, 200)),
    'all.json': JSON.stringify(shapes),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const mask = {
    width: 3000,
    height: 3000,
    data: await photo.clone().greyscale().negate().threshold().extractChannel(0).raw().toBuffer(),
  };
  return { shapes, scans, files, mask };
}

async function jobsOn(folder, url, index, { shapes, scans, files, mask }) {
  const [small, other, huge] = [gear(1, 30), gear(10, 30), gear(10, 1e6)];
  const [patch, bent] = [surface(20_000, 3), mapped(surface(20_000, 4), bend)];
  const warp = (await register(patch, bent, { transform: 'tps', initial: 'centroids' })).transform;
  const plate = (await compare(shapes[3], shapes[12], { method: 'combined' })).transform;
  const scaled = library.Transform.fromMatrix([
    [0.9, 0.1, 5],
    [-0.1, 0.9, 300],
    [0, 0, 1],
  ]);
  const rigid = (await register(...scans)).transform;
  writeFileSync(join(folder, 't.json'), JSON.stringify(rigid));
  const [aligned, some, flat] = [rigid.apply(scans[0]), shapes.slice(0, 200), gear(4, 1e5)];
  const post = (route, body) => {
    const form = new FormData();
    for (const [name, file] of Object.entries(body))
      if (typeof file === 'string') form.set(name, new Blob([files[file]]));
    const request = [...form].length
      ? { body: form }
      : { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
    return async () => {
      const response = await fetch(`${url}/v1/${route}`, { method: 'POST', ...request });
      if (!response.ok) throw new Error(await response.text());
      await response.arrayBuffer();
    };
  };
  const read = (name) => library.readShape(join(folder, name));
  const fit =
    (kind, ...sets) =>
    () =>
      register(...sets, { transform: kind });
  const pair = { query: rowsOf(small), template: rowsOf(other) };
  return [
    [
      'compare, 30 points',
      () => compare(small, other),
      'compare a.csv b.csv',
      post('compare', pair),
    ],
    ['  with a PNG plot', undefined, 'compare a.csv b.csv --plot p.png'],
    ['compare, 1M points', () => compare(small, huge)],
    [
      'compare, 9 MP JPEG',
      async () => compare(await read('a.jpg'), small),
      'compare a.jpg b.csv',
      post('compare', { query: 'a.jpg', template: 'b.csv' }),
    ],
    [
      'compare, SVG',
      async () => compare(await read('a.svg'), small),
      'compare a.svg b.csv',
      post('compare', { query: 'a.svg', template: 'b.csv' }),
    ],
    ['Shape.fromMask, 9 MP', () => Shape.fromMask(mask)],
    [
      'matrix, 200 shapes',
      () => distanceMatrix(some),
      'matrix some.json --out m.csv',
      post('matrix', { queries: some }),
    ],
    ['  re-ranked', () => distanceMatrix(some, { rerank: true }), 'evaluate some.json --rerank'],
    ['prototypes of 200', () => library.selectPrototypes(some), 'prototypes some.json'],
    [
      'add 2,000 shapes',
      async () => {
        const fresh = await ShapeIndex.open();
        await fresh.add(shapes).finally(() => fresh.close());
      },
      'index add NEW.ix all.json',
    ],
    [
      'search 2,000',
      () => index.search(small),
      'search a.csv --in all.ix',
      post('search', { query: pair.query }),
    ],
    [
      'classify in 2,000',
      () => index.classify(small),
      'classify a.csv --in all.ix',
      post('classify', { query: pair.query }),
    ],
    [
      'rigid, 30 points',
      fit('rigid', small, other),
      'register a.csv b.csv',
      post('register', { moving: pair.query, fixed: pair.template }),
    ],
    ['affine, two outlines', fit('affine', shapes[3], shapes[12])],
    ['tps, 30 points', fit('tps', small, other), 'register a.csv b.csv --transform tps'],
    ['tps, two outlines', fit('tps', shapes[3], shapes[12])],
    ['tps, 20,000 points', fit('tps', patch, bent)],
    [
      'rigid, 1M points',
      fit('rigid', ...scans),
      'register a.ply b.ply',
      post('register', { moving: 'a.ply', fixed: 'b.ply' }),
    ],
    ['  with a PNG plot', undefined, 'register a.ply b.ply --plot p.png'],
    ['deviation, 1M points', () => deviation(aligned, scans[1])],
    ['apply rigid, 1M points', () => rigid.apply(scans[0]), 'apply t.json a.ply --out c.ply'],
    ['  to CSV', undefined, 'apply t.json a.ply --out c.csv'],
    ['apply 3-D tps, 1M points', () => warp.apply(scans[0])],
    ['apply 2-D tps, 100,000', () => plate.apply(flat)],
    ['its inverse', () => plate.inverse().apply(flat)],
    ['move a 9 MP image', () => transformImage(mask, scaled)],
  ];
}

/** The median of as many runs as fit in about a second, after one to warm up. */
async function time(work) {
  if (!work) return '';
  const { ms } = await timed(work);
  return Number((await timed(work, Math.min(Math.ceil(600 / ms), 200))).ms.toPrecision(2));
}

export async function run() {
  const folder = mkdtempSync(join(tmpdir(), 'shapefit-'));
  const made = await inputs(folder);
  const index = await ShapeIndex.open(join(folder, 'all.ix'));
  await index.add(made.shapes);
  const server = await serve({ port: 0, log: 'silent', index });
  let runs = 0;
  const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, stdio: 'pipe' });
  const typed = (line) => line && (() => node(command, ...line.replace('NEW', runs++).split(' ')));
  try {
    const rows = [
      ['', 'library', 'command', 'server'],
      ['Node.js alone', '', await time(() => node('-e', ''))],
    ];
    for (const [name, call, line, request] of await jobsOn(folder, server.url, index, made))
      rows.push([name, await time(call), await time(typed(line)), await time(request)]);
    report('Milliseconds on all cores. A command starts cold', rows);
  } finally {
    await server.close();
    await index.close();
    rmSync(folder, { recursive: true });
  }
}
