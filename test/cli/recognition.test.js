import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { compare, distanceMatrix } from '../../dist/index.js';
import { blob, LETTER_F, posed, TRIANGLE } from '../support/figures.js';
import { asCsv, root, runCommand, runNode, scratch } from '../support/scratch.js';

const PAIR = { 'f.csv': asCsv(LETTER_F), 't.csv': asCsv(TRIANGLE) };

test("compare prints the library's result, with the flags as options", async () => {
  const at = scratch(PAIR);
  const expected = await compare(LETTER_F, TRIANGLE, {
    method: 'combined',
    mirror: false,
    warpWidth: 0.3,
  });
  const line = 'compare f.csv t.csv --method combined --no-mirror --warp-width 0.3 --threads 1';
  expect(JSON.parse(runCommand(at, `${line} --json`).stdout)).toEqual(
    JSON.parse(JSON.stringify(expected)),
  );
  expect(runCommand(at, line)).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringContaining(expected.distance.toFixed(4)),
  });
});

test('a plot is a valid picture, in which names stay text', async () => {
  const at = scratch({ ...PAIR, '<b>&.csv': PAIR['f.csv'] });
  for (const format of ['svg', 'png']) {
    runCommand(at, `compare <b>&.csv t.csv --method combined --plot p.${format}`);
    expect((await sharp(at(`p.${format}`)).metadata()).format).toBe(format);
  }
  expect(readFileSync(at('p.svg'), 'utf8')).toMatch(/&#60;b&#62;&#38;\.csv.*thin-plate/s);
});

test('matrix writes names that no spreadsheet runs, and numbers that read back exactly', async () => {
  const at = scratch({
    'q/=1+1.csv': PAIR['f.csv'],
    't/a,b.csv': PAIR['t.csv'],
    't/c.csv': asCsv(blob(1)),
  });
  const { data } = await distanceMatrix([LETTER_F], { against: [TRIANGLE, blob(1)] });
  expect(runCommand(at, 'matrix q --against t --out m.csv').stdout).toBe('');
  const [header, row] = readFileSync(at('m.csv'), 'utf8').split('\n');
  const [name, ...cells] = row.split(',');
  expect([header, name]).toEqual(['query,"a,b.csv",c.csv', "'=1+1.csv"]);
  expect(new Float32Array(cells)).toEqual(data);
  expect(
    new Float32Array(JSON.parse(runCommand(at, 'matrix q --against t --json').stdout).data),
  ).toEqual(data);
});

test('no output overwrites an input, and a failed run leaves an output as it was', () => {
  const at = scratch({ ...PAIR, 'list.csv': 'f.csv,a\nt.csv,b', 'old.csv': 'kept' });
  for (const out of ['list.csv', './t.csv']) {
    expect(runCommand(at, `matrix list.csv --out ${out}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('is an input'),
    });
  }
  expect(runCommand(at, 'matrix list.csv --against none --out old.csv').status).toBe(1);
  expect(['t.csv', 'old.csv'].map((name) => readFileSync(at(name), 'utf8'))).toEqual([
    PAIR['t.csv'],
    'kept',
  ]);
});

test('evaluate prints the table by rank', () => {
  const files = Object.entries({ f: LETTER_F, t: TRIANGLE }).flatMap(([label, points]) =>
    [0, 1, 2].map((angle) => [`${label}/${angle}.csv`, asCsv(posed(points, { angle }))]),
  );
  const at = scratch(Object.fromEntries(files));
  expect(runCommand(at, 'evaluate . --plot e.svg').stdout).toMatch(
    /rank +1 +2\ncorrect +6 +6\n\ntotal +12 of 12/,
  );
  expect(readFileSync(at('e.svg'), 'utf8')).toContain('12 of 12');
});

test.each([
  ['compare f.csv none.csv', 1, /none\.csv: no such file/],
  ['evaluate .', 1, /f\.csv has none/],
  ['compare f.csv', 2, /missing required argument/],
  ['compare f.csv t.csv --method best', 2, /combined/],
  ['compare f.csv t.csv --points 2', 2, /from 8 to 512/],
  ['compare f.csv t.csv --plot p.pdf', 2, /\.svg \.png/],
])('%s exits with %d', (line, status, message) => {
  expect(runCommand(scratch(PAIR), line)).toMatchObject({
    status,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('require loads the package', () => {
  expect(runNode(['-p', "typeof require('shapefit').compare"], { cwd: root }).stdout).toBe(
    'function\n',
  );
});
