import { expect, test } from 'vitest';
import { compare, readPoints, readShape, readShapes } from '../../dist/index.js';
import { boxOf, LETTER_F } from '../support/figures.js';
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

test('a COCO polygon within another is no hole', async () => {
  const segmentation = [
    [0, 0, 9, 0, 9, 9, 0, 9],
    [2, 2, 4, 2, 2, 4],
  ];
  expect((await readShape(Buffer.from(JSON.stringify([{ segmentation }])))).rings).toHaveLength(1);
});

test("LabelMe's rectangles, circles and lines are what they show", async () => {
  const points = [
    [5, 5],
    [8, 9],
  ];
  const shapes = ['rectangle', 'circle', 'line'].map((kind) => ({
    label: kind,
    shape_type: kind,
    points,
  }));
  const read = await readShapes(Buffer.from(JSON.stringify({ shapes, imagePath: 'a.png' })));
  expect(
    read.map((shape) => [
      shape.label,
      shape.closed,
      shape.frame,
      shape.rings[0].count,
      boxOf(shape),
    ]),
  ).toEqual([
    ['rectangle', true, 'image', 4, [5, 5, 8, 9]],
    ['circle', true, 'image', 180, [0, 0, 10, 10]],
    ['line', false, 'image', 2, [5, 5, 8, 9]],
  ]);
});

test.each([
  ['across 180°', (x, y) => [x > 2 ? x - 182 : x + 178, y - 3]],
  ['a few metres wide at 60° north', (x, y) => [10 + 2e-5 * x, 60 + 1e-5 * y]],
])('a footprint %s keeps its shape', async (_, place) => {
  const ring = [...LETTER_F, LETTER_F[0]].map(([x, y]) => place(x, y));
  const shape = await readShape(
    Buffer.from(JSON.stringify({ type: 'Polygon', coordinates: [ring] })),
  );
  const { distance, mirrored } = await compare(shape, LETTER_F);
  expect([distance < 0.01, mirrored]).toEqual([true, false]);
});
