import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readShapes } from '../../dist/index.js';
import { TRIANGLE } from '../support/figures.js';
import { asCsv, expectRefusal, scratch } from '../support/scratch.js';

const shape = asCsv(TRIANGLE);
const FILES = { 'b é.csv': shape, 'sub/a.csv': shape };
const summary = (shapes) =>
  shapes.map(({ name, label }) => [name.normalize().replace('\\', '/'), label]);

test.each([
  ['a header', 'file,label\nb é.csv,red oak\nsub/a.csv,ash\n'],
  ['no header', 'b é.csv,red oak\nsub/a.csv,ash'],
  [
    'another order, case and separator',
    '\ufeffLabel;FILE\r\nred oak;b é.csv\r\nash;sub\\a.csv\r\n',
  ],
  [
    'a title, quotes and empty rows',
    'My leaves\n\n"file"\t"label"\n"b é.csv"\t"red oak"\n\t\nsub/a.csv\tash',
  ],
  ['more columns', 'n,Filename,width,Class\n1,b é.csv,30,red oak\n2,sub/a.csv,40,ash'],
  ['decomposed accents', 'file,label\nb e\u0301.csv,red oak\nsub/a.csv,ash'],
])('a list with %s keeps its order and labels', async (_, list) => {
  const shapes = await readShapes(scratch({ ...FILES, 'list.csv': list })('list.csv'));
  expect(summary(shapes)).toEqual([
    ['b é.csv', 'red oak'],
    ['sub/a.csv', 'ash'],
  ]);
});

test('a list may have no labels', async () => {
  const shapes = await readShapes(
    scratch({ ...FILES, 'list.txt': 'b é.csv\nsub/a.csv\n' })('list.txt'),
  );
  expect(summary(shapes)).toEqual([
    ['b é.csv', undefined],
    ['sub/a.csv', undefined],
  ]);
});

test('a list is not followed from bytes', () =>
  expectRefusal(() => readShapes(Buffer.from('file,label\na.png,x')), 'INVALID_ARGUMENT', /path/));

test('a folder is read in natural order, labelled by subfolder, and its strays are reported', async () => {
  const strays = {
    '.DS_Store': '\0',
    'README.md': '1 2',
    'list.csv': 'file,label\na.png,x',
    'notes.txt': 'Hello',
    'oak/Thumbs.db': '\0',
  };
  const at = scratch({ 'oak/10.csv': shape, 'oak/9.CSV': shape, 'top.txt': shape, ...strays });
  symlinkSync(at(), at('oak/loop'));
  const ignored = [];
  const shapes = await readShapes(at(), { onIgnore: (file) => ignored.push(file) });
  expect(summary(shapes)).toEqual([
    ['oak/9.CSV', 'oak'],
    ['oak/10.csv', 'oak'],
    ['top.txt', undefined],
  ]);
  expect(ignored.sort()).toEqual(Object.keys(strays));
});

test('a bad file stops the read, unless onSkip is told of it', async () => {
  const at = scratch({ ...FILES, 'bad.png': 'no picture', 'list.txt': 'sub/a.csv,x\ngone.csv,y' });
  await expectRefusal(() => readShapes(at()), 'MALFORMED_FILE', /bad\.png/);
  await expectRefusal(() => readShapes(at('list.txt')), 'FILE_NOT_FOUND', /gone\.csv.*line 2 of/);
  const skipped = [];
  expect(await readShapes(at(), { onSkip: (error) => skipped.push(error.file) })).toHaveLength(2);
  expect(skipped).toEqual([at('bad.png')]);
});

test('the label is the column that says so most plainly, and a tie is refused', async () => {
  const at = scratch({
    ...FILES,
    'a.csv': 'file,group,label,x,y\nsub/a.csv,train,oak,1,2',
    'b.csv': 'file,type,kind\nsub/a.csv,a,b',
  });
  expect(summary(await readShapes(at('a.csv')))).toEqual([['sub/a.csv', 'oak']]);
  await expectRefusal(
    () => readShapes(at('b.csv')),
    'AMBIGUOUS_INPUT',
    /which column is the label/,
  );
});

test('labels that are not UTF-8 are refused, and do not run together', () => {
  const at = scratch({
    ...FILES,
    'list.csv': Buffer.from('file,label\nsub/a.csv,B\xfcche', 'latin1'),
  });
  return expectRefusal(() => readShapes(at('list.csv')), 'MALFORMED_FILE', /line 2: .*UTF-8/);
});

test('results and measurements beside the pictures are left out', async () => {
  const tables = {
    'sizes.csv': 'length,width\n3,4\n5,7\n9,2',
    'matrix.csv': 'query,a.pbm,b.pbm\na.pbm,0,1\nb.pbm,1,0',
  };
  const at = scratch({ 'a.pbm': 'P1 3 3 000 010 000', ...tables });
  expect(summary(await readShapes(at()))).toEqual([['a.pbm', undefined]]);
});

test('skipping every file is an error', () =>
  expectRefusal(
    () => readShapes(scratch({ 'a.png': 'junk' })(), { onSkip: () => {} }),
    'UNSUPPORTED_FORMAT',
    /none/,
  ));
