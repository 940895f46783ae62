import { expect, test } from 'vitest';
import { readPoints, readShape, readShapes } from '../../dist/index.js';
import { polygon } from '../support/figures.js';
import { expectRefusal, scratch } from '../support/scratch.js';

const POINTS = polygon('0,0.5 1204.25,-1 3,7');
const read = (text, options) => readShape(Buffer.from(text), options);

test.each([
  ['commas', '0,0.5\n1204.25,-1\n3,7\n'],
  ['spaces', '  0   0.5\n1204.25 -1\n 3 7'],
  ['commas and spaces', '0, 0.5\n1204.25, -1\n3, 7'],
  ['tabs and old Mac line ends', '0\t0.5\r1204.25\t-1\r3\t7\r'],
  ['a byte-order mark and CRLF', '\ufeffx,y\r\n0,0.5\r\n1204.25,-1\r\n3,7\r\n'],
  ['UTF-16', Buffer.from('\ufeffx\ty\n0\t0.5\n1204.25\t-1\n3\t7', 'utf16le')],
  ['semicolons and decimal commas', 'X;Y\n0;0,5\n1204,25;-1\n3;7'],
  ['spaces and decimal commas', '0 0,5\n1204,25 -1\n3 7'],
  ['thousands', 'x;y\n0;0,5\n1.204,25;-1\n3;7'],
  ['quotes', '"x","y"\n"0","0.5"\n"1,204.25","-1"\n"3","7"'],
  ['exponents and a true minus', '0e0,5E-1\n+1.20425e3,−1\n3.,7'],
  ['columns in another order', 'note,Y (mm),X (mm)\na b,0.5,0\n,-1,1204.25\nc,7,3'],
  ['a title and comments', 'Leaf 3 of 12, 2026\n\n# traced\nx,y\n0,0.5\n# tip\n1204.25,-1\n3,7'],
  ['a title with numbers and no header', 'Leaf 3 of 12\n0 0.5\n1204.25 -1\n3 7'],
  ['a header in a comment', '# y x\n0.5 0\n-1 1204.25\n7 3'],
  ['empty rows and columns', ',,\nx,y,\n0,0.5,\n,,\n\n1204.25,-1,\n3,7,\n\n'],
  ['a row of units', 'x,y\nmm,(mm)\n0,0.5\n1204.25,-1\n3,7'],
  ['a Markdown fence', '```csv\nx,y\n0,0.5\n1204.25,-1\n3,7\n```'],
  ['a count above', '3\n0 0.5\n1204.25 -1\n3 7'],
  ["pandas's index", ',0,1\n0,0,0.5\n1,1204.25,-1\n2,3,7'],
  ["R's row names", '"x" "y"\n"1" 0 0.5\n"2" 1204.25 -1\n"3" 3 7'],
  ['an id for each point', 'id,x,y\n1,0,0.5\n2,1204.25,-1\n3,3,7'],
])('%s', async (_, text) => {
  expect((await read(text)).rings[0].toArray()).toEqual(POINTS);
});

test.each([
  ['0,0\n4,0\n0,three', 'MALFORMED_FILE', /line 3: .*"three"/],
  ['x,y\n#DIV/0!,0\n4,0\n0,3\n1,1', 'MALFORMED_FILE', /line 2: .*#DIV/],
  ['0,0\n#N/A,0\n0,3\n1,1', 'MALFORMED_FILE', /line 2: .*#N/],
  ['0,abc\n4,0\n0,3\n1,1', 'MALFORMED_FILE', /line 1: .*abc/],
  [`0,1\n${'1.5,2.5\n3.5,1.5\n'.repeat(5)}`, 'AMBIGUOUS_INPUT', /number the columns/],
  ['"x","y"\n0,0\n"4,0\n0,3', 'MALFORMED_FILE', /never closed/],
  ['0,0o\n4,0\n0,3\n1,1', 'MALFORMED_FILE', /line 1: .*"0o"/],
  ['0,0\n4,0\n5\n0,3', 'MALFORMED_FILE', /line 3: expected 2 cells/],
  ['x,y\n0,0\n4,\n0,3', 'MALFORMED_FILE', /line 3/],
  ['0,0\n4,NaN\n0,3', 'INVALID_POINTS', /line 2/],
  ['1,0,0\n1,4,0\n1,0,3', 'AMBIGUOUS_INPUT', /add a header/],
  ['x,y,z\n0,0,0\n4,0,1\n0,3,0', 'INVALID_POINTS', /line 2: .*flat.*got 1/],
  ['1,234\t2,000\n4,100\t1,000\n3,000\t9,000', 'AMBIGUOUS_INPUT', /decimals or thousands/],
  ['4\n0 0\n4 0\n0 3', 'MALFORMED_FILE', /the 4 points/],
  ['version: 1\nn_points: 68\n{\n0 0\n4 0\n0 3', 'MALFORMED_FILE', /the 68 points/],
  ['x,y,weight\n0,0,1\n4,0,1\n0,3', 'MALFORMED_FILE', /line 4: .*ends within a row/],
  ['x,y\n1,5,2,5\n4,0,1,5\n0,5,3,5', 'AMBIGUOUS_INPUT', /commas mark decimals/],
  ['x,y\n', 'MALFORMED_FILE', /below the header/],
  ['# vtk DataFile Version 3.0\nPOINTS 3 float\n0 0 0\n', 'UNSUPPORTED_FORMAT', /vtk/],
  ['Dear reader', 'UNSUPPORTED_FORMAT', /columns of numbers/],
])('%j is refused with its cause', (text, code, message) =>
  expectRefusal(() => read(text), code, message),
);

test('the decimal option settles a doubt', async () => {
  const text = '1,234\t2,000\n4,100\t1,000\n3,000\t9,000';
  expect((await read(text, { decimal: ',' })).rings[0].at(0)).toEqual([1.234, 2]);
  expect((await read(text, { decimal: '.' })).rings[0].at(0)).toEqual([1234, 2000]);
});

test('an id column separates shapes', async () => {
  const text = 'Species,ID,x,y\noak,a,0,0\noak,a,4,0\noak,a,0,3\nash,b,0,0\nash,b,2,2\nash,b,0,9';
  const path = scratch({ 'many.csv': text })('many.csv');
  expect(await readShapes(path)).toMatchObject([
    { name: `${path}#a`, label: 'oak' },
    { name: `${path}#b`, label: 'ash' },
  ]);
  await expectRefusal(() => readShape(path), 'AMBIGUOUS_INPUT', /holds 2.*pick/);
  for (const pick of ['b', 1])
    expect((await readShape(path, { pick })).rings[0].at(2)).toEqual([0, 9]);
});

const rowsOf = (...prefixes) =>
  prefixes
    .flatMap((prefix) =>
      ['0,0', '4,0', '0,3'].map((point, at) => `${prefix.replace('N', at)},${point}`),
    )
    .join('\n');

test.each([
  [
    'ids that start again in each class',
    `label,id,x,y\n${rowsOf('oak,1', 'elm,1')}`,
    ['oak/1', 'elm/1'],
  ],
  ['an id that numbers the points', `id,name,x,y\n${rowsOf('N,oak', 'N,elm')}`, ['oak', 'elm']],
  ["an id under the user's own word", `leaf,x,y\n${rowsOf('7', '9')}`, ['7', '9']],
  ['rows that go point by point', 'id,x,y\na,0,0\nb,0,0\na,4,0\nb,4,0\na,0,3\nb,0,3', ['a', 'b']],
])('%s', async (_, text, ids) => {
  const shapes = await readShapes(Buffer.from(text), { name: 'f' });
  expect(shapes.map(({ name }) => name)).toEqual(ids.map((id) => `f#${id}`));
  for (const { rings } of shapes) expect(rings[0].toArray()).toEqual(polygon('0,0 4,0 0,3'));
});

test("a point's own type splits nothing, and strokes are one open shape", async () => {
  expect(
    (await read('x,y,type\n0,0,corner\n4,0,curve\n4,4,corner\n0,4,curve')).rings[0].count,
  ).toBe(4);
  expect(await read(`stroke,x,y\n${rowsOf('0', '1')}`)).toMatchObject({
    closed: false,
    rings: { length: 2 },
  });
});

test('one bad shape of many is named, and spoils no other', async () => {
  const bytes = Buffer.from(`id,x,y\n${rowsOf('a', 'c')}\nb,1,1`);
  await expectRefusal(() => readShapes(bytes), 'DEGENERATE', /shape b: .*one point/);
  expect((await readShape(bytes, { pick: '1' })).rings[0].count).toBe(3);
  const skipped = [];
  expect(await readShapes(bytes, { onSkip: (error) => skipped.push(error) })).toHaveLength(2);
  expect(skipped).toHaveLength(1);
});

test.each([
  ['a survey', 'P,N,E,Z,D\n1001,2.5,1.5,3,kerb\n1004,5,4.5,6,wall\n'],
  ['heights', 'Easting,Northing,Height\n1.5,2.5,3\n4.5,5,6\n'],
  ['numbered points', 'Pt,A,B,C\n1001,1.5,2.5,3\n1004,4.5,5,6\n'],
  ['a header and a count', '//X,Y,Z\n2\n1.5,2.5,3\n4.5,5,6\n'],
  ['one of several scans', 'id,x,y,z\na,0,0,0\na,1,1,1\nb,1.5,2.5,3\nb,4.5,5,6\n', { pick: 'b' }],
  ['JSON with colours', '[[1.5,2.5,3,255],[4.5,5,6,0]]', { dimension: 3 }],
  ['GeoJSON', '{"type":"MultiPoint","coordinates":[[1.5,2.5,3],[4.5,5,6]]}'],
  [
    'GeoJSON features',
    '[{"type":"Point","coordinates":[1.5,2.5,3]},{"type":"Point","coordinates":[4.5,5,6]}]',
  ],
  ['OBJ with a continued line', 'v 1.5 2.5 3\nv 4.5 \\\n5 6\n'],
  ['TPS with a missing landmark', 'LM3=3\n1.5 2.5 3\n-1 -1 -1\n4.5 5 6\n'],
])('3-D points from %s', async (_, text, options) => {
  expect((await readPoints(Buffer.from(text), options)).toArray()).toEqual(
    polygon('1.5,2.5,3 4.5,5,6'),
  );
});

test('a first column that may number the points is not taken for x', () =>
  expectRefusal(
    () => readPoints(Buffer.from('1001 5.5 2.5 1\n1002 4.5 7.5 2\n1007 1.5 3.5 3\n')),
    'AMBIGUOUS_INPUT',
    /may number the rows/,
  ));
