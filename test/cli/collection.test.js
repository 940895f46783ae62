import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readShapes } from '../../dist/index.js';
import { LETTER_F, specimen, specimens } from '../support/figures.js';
import { asCsv, runCommand, scratch } from '../support/scratch.js';

const folder = () =>
  scratch({
    ...Object.fromEntries(
      specimens(12, 3).map(({ name, rings }, n) => [
        `set/${['-a', '<b>', 'c'][n % 3]}/${name}.csv`,
        asCsv(rings[0]),
      ]),
    ),
    'new/near.csv': asCsv(specimen(100, 3).rings[0]),
    'new/odd.csv': asCsv(LETTER_F),
  });
const result = (at, line) => JSON.parse(runCommand(at, `${line} --json`).stdout);

test('an index is added to, searched, exported and pruned', () => {
  const at = folder();
  expect(result(at, 'index add ix set')).toEqual({
    added: 12,
    replaced: 0,
    unchanged: 0,
    size: 12,
  });
  expect(result(at, 'index info ix --verify')).toMatchObject({
    size: 12,
    version: 1,
    labels: { c: 4 },
  });
  const found = result(at, 'search new/near.csv --in ix -k 4 --plot p.svg');
  expect(found.map(({ label }) => label)).toEqual(Array(4).fill('<b>'));
  expect(readFileSync(at('p.svg'), 'utf8')).toContain('&#60;b&#62;');
  runCommand(at, 'index export ix --out all.json');
  runCommand(at, 'index add copy all.json --keep-names');
  for (const source of ['set', 'copy'])
    expect(result(at, `search new/near.csv --in ${source} -k 4`)).toEqual(found);
  expect(runCommand(at, 'index remove ix c/s2.csv none')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"none"'),
  });
  expect(result(at, 'index remove ix c/s2.csv')).toEqual({ removed: 1, size: 11 });
});

test('a list of prototypes reads back from another folder, and classifies', async () => {
  const at = folder();
  runCommand(at, 'prototypes set --clusters 3 --out new/list.csv');
  expect((await readShapes(at('new/list.csv'))).map(({ label }) => label).sort()).toEqual([
    '-a',
    '<b>',
    'c',
  ]);
  expect(result(at, 'classify new --in new/list.csv --max-distance 0.3')).toMatchObject([
    { query: 'near.csv', label: '<b>' },
    { query: 'odd.csv', label: null },
  ]);
});

test('a command neither makes nor overwrites an index by mistake', () => {
  const at = folder();
  for (const line of ['index info ix', 'search new/odd.csv --in ix', 'index add ix none'])
    expect(runCommand(at, line).status).toBe(1);
  expect(existsSync(at('ix'))).toBe(false);
  expect(runCommand(at, 'index add new/odd.csv set').stderr).toContain('not a shapefit index');
  runCommand(at, 'index add ix.json set');
  expect(runCommand(at, 'index export ix.json --out ix.json').stderr).toContain('is an input');
});
