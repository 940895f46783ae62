import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { readPoints, readShape } from '../../dist/index.js';
import { blob, boxOf, greatestGap, LETTER_F, posed } from '../support/figures.js';
import { twoTone } from '../support/pictures.js';
import { asCsv, runCommand, scratch } from '../support/scratch.js';
import { SHAPE_FILES, svg } from '../support/shape-files.js';

const [moving, fixed] = [blob(1), posed(blob(1), { angle: 2, shift: [5, 1] })];
const FILES = { 'a.csv': asCsv(moving), 'b<&.csv': asCsv(fixed) };

test('register writes points, a transform and a plot, and apply goes both ways', async () => {
  const at = scratch(FILES);
  const { stdout, status } = runCommand(
    at,
    'register a.csv b<&.csv --out m.ply --save t.json --plot p.svg',
  );
  expect([status, stdout]).toEqual([0, expect.stringMatching(/converged +yes\noverlap +100.0%/)]);
  expect(greatestGap((await readPoints(at('m.ply'))).toArray(), fixed)).toBeLessThan(1e-5);
  expect(readFileSync(at('p.svg'), 'utf8')).toContain('b&#60;&#38;.csv');
  expect(runCommand(at, 'apply t.json m.ply --inverse --out back.csv').status).toBe(0);
  expect(greatestGap((await readPoints(at('back.csv'))).toArray(), moving)).toBeLessThan(1e-12);
  expect(
    JSON.parse(runCommand(at, 'register a.csv b<&.csv --initial t.json --json').stdout),
  ).toMatchObject({ overlap: 1, transform: { kind: 'rigid' } });
});

test('apply moves an image', async () => {
  const at = scratch({
    'a.png': await twoTone([0], [255]).png().toBuffer(),
    't.json': '[[1,0,20],[0,1,5],[0,0,1]]',
  });
  expect(runCommand(at, 'apply t.json a.png --out b.png').status).toBe(0);
  expect(boxOf(await readShape(at('b.png')))).toEqual([29.5, 12.5, 69.5, 36.5]);
});

test.each([
  ['register a.csv b<&.csv --out a.csv', 1, /is an input/],
  ['register a.csv b<&.csv --out m.docx', 2, /\.ply/],
  ['register a.csv b<&.csv --out m.json --save m.json', 2, /same name/],
  ['apply a.csv a.csv --out m.csv', 1, /a\.csv.*matrix/],
])('%s fails, and changes nothing', (line, status, message) => {
  const at = scratch(FILES);
  expect(runCommand(at, line)).toMatchObject({ status, stderr: expect.stringMatching(message) });
  expect(readFileSync(at('a.csv'), 'utf8')).toBe(FILES['a.csv']);
});

test("beside a picture, a file's corners are an outline in the file's frame", () => {
  const corners = LETTER_F.map(([x, y]) => `${x} ${7 - y}`).join('\n');
  const at = scratch({
    'f.tps': `LM=10\n${corners}\n`,
    'f.svg': svg(`<polygon points="${LETTER_F.join(' ')}"/>`, 'viewBox="-1 -1 9 9"'),
  });
  const { overlap, transform } = JSON.parse(runCommand(at, 'register f.tps f.svg --json').stdout);
  expect(overlap).toBeGreaterThan(0.98);
  expect(transform.matrix[1][1]).toBeCloseTo(-1, 3);
});

test('apply takes a matrix as text, and keeps a bitmap visible', async () => {
  const at = scratch({ 'shift.txt': '1 0 2\n0 1 0\n0 0 1\n', 'a.pbm': SHAPE_FILES['bits.pbm'] });
  expect(runCommand(at, 'apply shift.txt a.pbm --out b.png').status).toBe(0);
  expect((await sharp(at('b.png')).stats()).channels[0].max).toBe(255);
  expect(boxOf(await readShape(at('b.png')))[0]).toBeCloseTo(2.5);
});
