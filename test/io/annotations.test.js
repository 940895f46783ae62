import { expect, test } from 'vitest';
import { readPoints, readShape, readShapes } from '../../dist/index.js';
import { boxOf } from '../support/figures.js';
import { expectRefusal } from '../support/scratch.js';
import { SHAPE_FILES } from '../support/shape-files.js';

const bytes = (name) => Buffer.from(SHAPE_FILES[name]);
const summary = async (name) =>
  (await readShapes(bytes(name), { name: '' })).map((shape) => [
    shape.name,
    shape.label,
    shape.rings.length,
    shape.closed,
    shape.frame,
    boxOf(shape),
  ]);

test('GeoJSON gives a shape for each feature', async () => {
  expect(await summary('map.geojson')).toEqual([
    ['#yard', 'barn', 2, true, 'geographic', [10, 10, 14, 14]],
    ['#path', 'barn', 1, false, 'geographic', [0, 0, 1, 2]],
    ['#metres', 'barn', 2, true, 'plane', [5e5, 5e5, 600009, 600009]],
  ]);
  await expectRefusal(
    () => readShapes(Buffer.from('{"type":"Point","coordinates":[1,2]}')),
    'DEGENERATE',
    /polygon or a line.*Point/,
  );
});

test('COCO gives polygons and both kinds of run lengths, labelled by category', async () => {
  expect(await summary('coco.json')).toEqual([
    ['#7', 'cat', 1, true, 'image', [1, 1, 9, 4]],
    ['#8', 'cat', 1, true, 'image', [9.5, 0.5, 11.5, 3.5]],
    ['#9', '4', 1, true, 'image', [9.5, 0.5, 11.5, 3.5]],
  ]);
  const short = Buffer.from(SHAPE_FILES['coco.json'].replace('3,6]', '3,5]'));
  await expectRefusal(() => readShapes(short), 'MALFORMED_FILE', /shape 8: .*65 pixels/);
});

test("a TPS specimen's shape is its curves, or else its landmarks", async () => {
  expect(await summary('wings.tps')).toEqual([
    ['#left wing', undefined, 1, true, 'plane', [0, 0, 4, 4]],
    ['#right', undefined, 1, true, 'plane', [0, 0, 4, 3]],
  ]);
});

test("a TPS specimen's points are its landmarks and then its curves, scaled on request", async () => {
  expect((await readPoints(bytes('wings.tps'))).toArray().slice(0, 3)).toEqual([
    [9.5, 9],
    [0, 0],
    [4, 0],
  ]);
  expect((await readPoints(bytes('wings.tps'), { scale: true })).at(0)).toEqual([4.75, 4.5]);
  expect((await readPoints(bytes('wings.tps'), { pick: 'right' })).count).toBe(3);
  await expectRefusal(
    () => readPoints(bytes('wings.tps'), { pick: 1, scale: true }),
    'MALFORMED_FILE',
    /no SCALE/,
  );
});

test('JSON gives shapes, and points in any usual form', async () => {
  expect(await summary('outlines.json')).toEqual([
    ['#a', 'oak', 1, true, undefined, [0, 0, 2, 2]],
    ['#b', undefined, 1, false, undefined, [0, 0, 3, 3]],
  ]);
  for (const text of [
    '[[0,0],[4,0],[0,3]]',
    '{"x":[0,4,0],"y":[0,0,3]}',
    '[[[0,0]],[[4,0]],[[0,3]]]',
    '{"Points":[{"x":0,"y":0},{"x":4,"y":0},{"x":0,"y":3}]}',
  ]) {
    expect((await readShape(Buffer.from(text))).rings[0].toArray()).toEqual([
      [0, 0],
      [4, 0],
      [0, 3],
    ]);
  }
  await expectRefusal(
    () => readShape(Buffer.from('[[0,0],\n[4,0],\n[0,')),
    'MALFORMED_FILE',
    /line 3: .*cut short/,
  );
});
