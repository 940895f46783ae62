import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { seeded } from '../../bench/lib/random.js';
import { compare, ShapefitError, ShapeIndex } from '../../dist/index.js';
import { circle, LETTER_F, specimen, specimens, TRIANGLE } from '../support/figures.js';
import { expectRefusal, libraryUrl, root, scratch } from '../support/scratch.js';

const STORED = [
  { rings: [LETTER_F], closed: true, frame: 'image', name: 'F', label: 'letter' },
  {
    rings: [
      [
        [0, 0],
        [9, 0],
        [9, 7],
        [0, 8],
      ],
      [
        [2, 2],
        [5, 2.5],
        [3, 5],
      ],
    ],
    closed: true,
    name: "é'\0\ud800",
    label: '',
  },
  { rings: [TRIANGLE], closed: false, frame: 'plane', name: 'stroke' },
];

async function opened(path) {
  const index = await ShapeIndex.open(path);
  onTestFinished(() => index.close());
  return index;
}

async function contents(index) {
  const shapes = [];
  for await (const shape of index.shapes()) shapes.push(shape.toJSON());
  return shapes;
}

async function fileOf(shapes) {
  const path = scratch()("it's #1?.ix");
  const index = await ShapeIndex.open(path);
  await index.add(shapes);
  await index.close();
  return path;
}

/** Node.js's arguments for a script that has `index` and `specimen`. */
const scriptOn = (path, body) => [
  '--input-type=module',
  '-e',
  `import { ShapeIndex } from '${libraryUrl}';
   import { specimen } from '${pathToFileURL(join(root, 'test/support/figures.js'))}';
   const index = await ShapeIndex.open(${JSON.stringify(path)});
   const batch = (first, count) => Array.from({ length: count }, (_, n) => specimen(first + n));
   ${body}`,
];

test('shapes come back as they went in, from one file', async () => {
  const path = await fileOf(STORED);
  expect(readdirSync(join(path, '..'))).toHaveLength(1);
  const index = await opened(path);
  expect(await contents(index)).toEqual(STORED);
  expect((await index.get(STORED[1].name)).toJSON()).toEqual(STORED[1]);
  expect([index.size, await index.get('none')]).toEqual([3, undefined]);
});

test('an index of format 1 opens whole, and its sketches still agree with compare', async () => {
  const bytes = gunzipSync(readFileSync(join(import.meta.dirname, 'format-1.ix.gz')));
  const index = await opened(scratch({ old: bytes })('old'));
  expect(await contents(index)).toEqual(STORED);
  await index.add(specimens(400));
  for (const shape of STORED) {
    const [found] = await index.search(shape, { k: 1 });
    expect(found.name).toBe(shape.name);
    expect(found.distance).toBeCloseTo((await compare(shape, shape)).distance, 3);
  }
});

test('an add is all or nothing, and the same shape again changes nothing', async () => {
  const index = await opened();
  await index.add(STORED);
  const other = { ...STORED[0], rings: [circle(1)] };
  const fresh = specimens(70);
  await expectRefusal(() => index.add([...fresh, other]), 'NAME_TAKEN', /"F"; replace/);
  await expectRefusal(() => index.add([{ ...STORED[0], label: 'new' }]), 'NAME_TAKEN', /label/);
  await expectRefusal(
    () => index.add([other, STORED[0]], { replace: true }),
    'NAME_TAKEN',
    /two different/,
  );
  await expectRefusal(
    () => index.add([...fresh, TRIANGLE]),
    'INVALID_ARGUMENT',
    /shapes\[70\] has none/,
  );
  await expectRefusal(() => index.add([...fresh, []]), 'DEGENERATE', /shapes\[70\]/);
  const controller = new AbortController();
  await expect(
    index.add(fresh, { signal: controller.signal, onProgress: () => controller.abort() }),
  ).rejects.toMatchObject({ name: 'AbortError' });
  expect(await contents(index)).toEqual(STORED);
  expect(await index.add([other, STORED[1], fresh[0], fresh[0]], { replace: true })).toEqual({
    added: 1,
    replaced: 1,
    unchanged: 2,
  });
  expect(await index.search(circle(3), { k: 1 })).toMatchObject([{ name: 'F' }]);
});

test('overlapping calls leave what a Map would hold', () =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(5), fc.option(fc.nat(3), { freq: 3 })), { maxLength: 15 }),
      async (steps) => {
        const index = await ShapeIndex.open();
        const model = new Map();
        const calls = steps.flatMap(([key, n]) => {
          const name = `${key}`;
          if (n === null) model.delete(name);
          else model.set(name, { ...specimen(n), name });
          return [
            n === null ? index.remove([name]) : index.add([model.get(name)], { replace: true }),
            index.search(TRIANGLE),
          ];
        });
        await Promise.all(calls);
        expect(new Map((await contents(index)).map((shape) => [shape.name, shape]))).toEqual(model);
        expect(await index.search(TRIANGLE)).toHaveLength(model.size);
        await index.close();
        await expectRefusal(() => index.search(TRIANGLE), 'INVALID_ARGUMENT', /closed/);
      },
    ),
  ));

test('a search sees whole adds while two other processes make them, and a kill loses none that was acknowledged', async () => {
  const path = scratch()('ix');
  let acknowledged = 0;
  const writers = [0, 1e6].map((first) => {
    const body = `for (let n = ${first}; ; n += 50) { await index.add(batch(n, 50)); console.log(); }`;
    const child = spawn(process.execPath, scriptOn(path, body), {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => child.kill('SIGKILL'));
    child.stdout.on('data', (lines) => {
      acknowledged += 50 * lines.length;
    });
    return child;
  });
  const reader = await opened(path);
  while (reader.size < 1200) {
    await reader.search(specimen(0));
    expect(reader.size % 50).toBe(0);
    expect(writers.map((child) => child.exitCode)).toEqual([null, null]);
  }
  await reader.close();
  await Promise.all(writers.map((child) => child.kill('SIGKILL') && once(child, 'close')));
  const index = await opened(path);
  expect(index.size).toBeGreaterThanOrEqual(acknowledged);
  expect(index.size % 50).toBe(0);
  await index.verify();
});

test.skipIf(process.platform === 'win32')(
  'a full disk fails one add, and the index goes on',
  async () => {
    const path = await fileOf(specimens(10));
    const body = `await index.add(batch(10, 3000)).catch((error) => console.log(error.code));
    await index.add(batch(10, 1));
    await index.close();`;
    const { stdout } = spawnSync(
      'sh',
      ['-c', 'ulimit -f 2000; exec "$0" "$@"', process.execPath, ...scriptOn(path, body)],
      { encoding: 'utf8' },
    );
    expect(stdout).toBe('FILE_ACCESS\n');
    expect(await contents(await opened(path))).toEqual(specimens(11));
  },
);

function sqlite(path, sql) {
  spawnSync(
    process.execPath,
    [
      '-e',
      'new (require("node:sqlite").DatabaseSync)(process.argv[1]).exec(process.argv[2])',
      path,
      sql,
    ],
    { cwd: root },
  );
  return readFileSync(path);
}

test.each([
  ['text', () => 'x,y\n'.repeat(500), 'UNSUPPORTED_FORMAT', /not a shapefit index/],
  ['one byte', () => 'x', 'UNSUPPORTED_FORMAT', /not a shapefit index/],
  [
    'another database',
    () => sqlite(scratch()('db'), 'CREATE TABLE notes (text)'),
    'UNSUPPORTED_FORMAT',
    /not a shapefit index/,
  ],
  [
    'a newer version',
    (path) => sqlite(path, 'PRAGMA user_version = 2; PRAGMA wal_checkpoint'),
    'UNSUPPORTED_FORMAT',
    /version 2/,
  ],
  [
    'a lost row',
    (path) => sqlite(path, 'DELETE FROM sketches WHERE id = 3; PRAGMA wal_checkpoint'),
    'MALFORMED_FILE',
    /missing/,
  ],
  ['half a file', (path) => readFileSync(path).subarray(0, 6 * 16384), 'MALFORMED_FILE', /damaged/],
  [
    'a file that lacks a byte',
    (path) => readFileSync(path).subarray(0, -1),
    'MALFORMED_FILE',
    /damaged/,
  ],
])('%s is refused by name, and left as it was', async (_, spoil, code, message) => {
  const bytes = Buffer.from(spoil(await fileOf(specimens(40))));
  const at = scratch({ bad: bytes });
  await expectRefusal(() => ShapeIndex.open(at('bad')), code, message);
  await expect(ShapeIndex.open(at('bad'))).rejects.toMatchObject({ file: at('bad') });
  expect(readFileSync(at('bad')).equals(bytes)).toBe(true);
  expect(readdirSync(at())).toEqual(['bad']);
});

test("another program's database keeps its log", async () => {
  const at = scratch();
  const script =
    'new (require("node:sqlite").DatabaseSync)(process.argv[1]).exec("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)"); process.kill(process.pid, 9)';
  spawnSync(process.execPath, ['-e', script, at('db')], { cwd: root });
  const files = () => ['db', 'db-wal'].map((name) => readFileSync(at(name), 'base64'));
  const before = files();
  await expectRefusal(
    () => ShapeIndex.open(at('db')),
    'UNSUPPORTED_FORMAT',
    /not a shapefit index/,
  );
  expect(files()).toEqual(before);
});

test('a changed byte is refused, or changes nothing', async () => {
  const shapes = specimens(40);
  const path = await fileOf(shapes);
  const whole = readFileSync(path);
  const random = seeded(3);
  let refused = 0;
  for (let trial = 0; trial < 150; trial++) {
    const bytes = Buffer.from(whole);
    // Every second change is near the start of one of SQLite's pages.
    const place = Math.floor(random() * bytes.length);
    bytes[trial % 2 ? place : place - (place % 16384) + (place % 128)] ^= 1 << (trial % 8);
    writeFileSync(path, bytes);
    const index = await ShapeIndex.open(path).catch((error) => error);
    if (index instanceof ShapefitError) refused++;
    else expect(await contents(index).finally(() => index.close())).toEqual(shapes);
  }
  expect(refused).toBeGreaterThan(30);
});
