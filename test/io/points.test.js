import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { PointSet, readPoints } from '../../dist/index.js';
import { POINT_EXTENSIONS, pointsAs, replaceFile, Scanner } from '../../dist/internals.js';
import { POINT_FILES, POINTS } from '../support/point-files.js';
import { expectRefusal, scratch } from '../support/scratch.js';

const read = async (text, options) => (await readPoints(Buffer.from(text), options)).toArray();
const files = Object.entries(POINT_FILES);

test.each(files)('%s reads from a path and from bytes', async (name, content) => {
  expect((await readPoints(scratch({ [name]: content })(name))).toArray()).toEqual(POINTS);
  expect(await read(content)).toEqual(POINTS);
});

test.each(files.filter(([, content]) => typeof content === 'string'))(
  '%s reads alike with a byte-order mark, other line ends and empty rows',
  async (_, text) => {
    for (const end of ['\r\n', '\r', '\n\n'])
      expect(await read(`\ufeff${text.replaceAll('\n', end)}`)).toEqual(POINTS);
  },
);

test.each(files)('%s is refused by name when cut short', (name, content) => {
  const cut = content.slice(0, name.endsWith('obj') ? -12 : -20);
  return expectRefusal(
    () => readPoints(scratch({ [name]: cut })(name)),
    'MALFORMED_FILE',
    new RegExp(`${name}.*(line|byte) \\d`),
  );
});

test.each([
  [
    'a title, semicolons and decimal commas',
    'Scan 3\nZ;X;Y\n-2;0;0,5\n3;1204,25;-1\n\n0,125;3;7\n6;-8;2',
  ],
  [
    'tabs with an empty column',
    'x\ty\tnote\tz\n0\t0.5\t\t-2\n1204.25\t-1\t4\t3\n3\t7\t\t0.125\n-8\t2\t\t6',
  ],
  ['quotes and names', POINTS.map((point, at) => `"p ${at}","${point.join('","')}"`).join('\r\n')],
  ['colours', POINTS.map((point) => `${point.join(' ')} 255 0 0`).join('\n')],
])('columns with %s', async (_, text) => expect(await read(text)).toEqual(POINTS));

test('missing returns are dropped and counted', async () => {
  const ply = POINT_FILES['ascii.ply'].replace('1204.25', 'nan').replace('-8 2', '-inf 2');
  for (const text of [ply, '0 0.5 -2\nNaN 1 1\n3 7 0.125\n1 Infinity 1']) {
    expect(await readPoints(Buffer.from(text))).toMatchObject({ count: 2, dropped: 2 });
  }
});

test('unnamed columns that could mean two things are refused, and the dimension option decides', async () => {
  const numbered = Array.from({ length: 12 }, (_, at) => `${at + 1} ${at % 5} ${at % 3}`).join(
    '\n',
  );
  await expectRefusal(() => read(numbered), 'AMBIGUOUS_INPUT', /number the rows/);
  await expectRefusal(() => read('a,b,c,d\n1,2,3,4'), 'AMBIGUOUS_INPUT', /dimension/);
  expect(await read('a,b,c,d\n1,2,3,4', { dimension: 4 })).toEqual([[1, 2, 3, 4]]);
});

test.each([
  ['ascii.ply', 'vertex 4', 'vertex N'],
  ['little.ply', 'vertex 4', 'vertex N'],
  ['binary.pcd', 'WIDTH 2\nHEIGHT 2\nPOINTS 4', 'POINTS N'],
  ['mesh.off', '4 1 0', 'N 1 0'],
  ['specimen.tps', '=4', '=N'],
])('%s with a header that claims too much, or too little', async (name, from, to) => {
  const claiming = (count) =>
    Buffer.from(
      Buffer.from(POINT_FILES[name]).toString('latin1').replace(from, to.replace(/\bN\b/, count)),
      'latin1',
    );
  await expectRefusal(() => readPoints(claiming(1e9)), 'LIMIT_EXCEEDED', /limits.points/);
  for (const count of [9e7, 3])
    await expectRefusal(() => readPoints(claiming(count)), 'MALFORMED_FILE', /./);
});

test('the scanner reads every number as the language does', () => {
  const text = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
    fc
      .tuple(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(12))
      .map(([value, digits]) => value.toFixed(digits)),
    fc
      .tuple(fc.integer(), fc.integer({ min: -30, max: 30 }))
      .map(([digits, power]) => `${digits}.5E${power}`),
  );
  return fc.assert(
    fc.property(text, (word) => Object.is(new Scanner(Buffer.from(word)).number(), Number(word))),
    { numRuns: 3000 },
  );
});

test.each([...POINT_EXTENSIONS.map((extension) => [extension, false]), ['ply', true]])(
  '.%s keeps every digit',
  async (extension, ascii) => {
    const points = PointSet.from(
      Array.from({ length: 5000 }, (_, at) => [
        665187.1 + Math.sqrt(at),
        -1e-9 * (at + 1),
        Math.sin(at),
      ]),
    );
    const path = scratch()(`out.${extension}`);
    await replaceFile(path, pointsAs(path, points, ascii));
    expect((await readPoints(path)).data).toEqual(points.data);
  },
);

test('points above 3-D read back from a table', async () => {
  const points = PointSet.from([
    [1, 2, 3, 4],
    [5, 6.5, 7, 8],
  ]);
  const bytes = Buffer.from([...pointsAs('a.csv', points)].join(''));
  expect((await readPoints(bytes)).toArray()).toEqual(points.toArray());
});
