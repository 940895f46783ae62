import sharp from 'sharp';
import { expect, test } from 'vitest';
import { seeded } from '../../bench/lib/random.js';
import { readShape, readShapes } from '../../dist/index.js';
import { readPicture as readPng } from '../../dist/internals.js';
import { boxOf } from '../support/figures.js';
import { asBmp, inObject, OBJECT_BOX, picture, twoTone } from '../support/pictures.js';
import { expectRefusal, scratch } from '../support/scratch.js';

const blackOnWhite = () => twoTone([0, 0, 0], [255, 255, 255]);

async function expectObject(bytes, box = OBJECT_BOX) {
  const shape = await readShape(await bytes);
  expect(shape.rings).toHaveLength(1);
  for (const [side, value] of boxOf(shape).entries())
    expect(Math.abs(value - box[side])).toBeLessThan(0.5);
}

test.each(['png', 'jpeg', 'tiff', 'gif', 'webp'])('%s', (format) =>
  expectObject(blackOnWhite().toFormat(format).toBuffer()),
);
test('bmp', () => expectObject(asBmp(blackOnWhite())));

test.each([
  ['white on black', [255], [0]],
  ['1 on 0', [1], [0]],
  ['faint grey on grey', [120], [135]],
  ['green on red of the same brightness', [0, 130, 0], [255, 0, 0]],
  ['black on clear black', [0, 0, 0, 255], [0, 0, 0, 0]],
  ['white on clear', [255, 255], [255, 0]],
  ['black on white, with an opaque alpha', [0, 0, 0, 255], [255, 255, 255, 255]],
])('%s', (_, object, background) => expectObject(twoTone(object, background).png().toBuffer()));

test('1 on 0 in 16 bits', () =>
  expectObject(twoTone([1, 1, 1], [0, 0, 0], Uint16Array).toColourspace('rgb16').png().toBuffer()));

test('CMYK', () => expectObject(blackOnWhite().toColourspace('cmyk').jpeg().toBuffer()));

test('EXIF rotation', () =>
  expectObject(
    blackOnWhite().withMetadata({ orientation: 6 }).jpeg().toBuffer(),
    [7.5, 9.5, 31.5, 49.5],
  ));

test('an object with a dark and a pale part is whole', () =>
  expectObject(
    picture((x, y) => [inObject(x, y) ? (x < 30 ? 0 : 200) : 255])
      .png()
      .toBuffer(),
  ));

test('noise and uneven light', () => {
  const random = seeded(1);
  const grey = (x, y) => [(inObject(x, y) ? 60 : 180) + 0.5 * x + 6 * random.normal()];
  return expectObject(picture(grey).png().toBuffer());
});

test('a closely cropped object that takes most of the border', () => {
  const corner = (x, y) => Math.min(x, 63 - x) + Math.min(y, 39 - y) < 6;
  return expectObject(
    picture((x, y) => [corner(x, y) ? 255 : 0])
      .png()
      .toBuffer(),
    [-0.5, -0.5, 63.5, 39.5],
  );
});

test('a path gives the name, and bytes give none', async () => {
  const bytes = await blackOnWhite().png().toBuffer();
  const path = scratch({ 'misnamed.JPG': bytes })('misnamed.JPG');
  expect(await readShape(path)).toMatchObject({ name: path, frame: 'image', closed: true });
  expect((await readShape(bytes)).name).toBeUndefined();
  expect((await readShape(bytes, { name: 'given' })).name).toBe('given');
});

test('blank, cut, oversized, empty and missing images are refused by name', async () => {
  const [png, bmp] = [await blackOnWhite().png().toBuffer(), await asBmp(blackOnWhite())];
  const at = scratch({
    'blank.png': await twoTone([9], [9]).png().toBuffer(),
    'cut.png': png.subarray(0, png.length - 40),
    'cut.bmp': bmp.subarray(0, 4000),
    'empty.png': '',
  });
  await expectRefusal(() => readShape(at('blank.png')), 'DEGENERATE', /blank\.png: .*blank/);
  for (const name of ['cut.png', 'cut.bmp', 'empty.png']) {
    await expectRefusal(() => readShape(at(name)), 'MALFORMED_FILE', name);
  }
  await expectRefusal(() => readShape(at('none.png')), 'FILE_NOT_FOUND', /none\.png/);
  for (const bytes of [png, bmp]) {
    await expectRefusal(
      () => readShape(bytes, { limits: { pixels: 100 } }),
      'LIMIT_EXCEEDED',
      /2560/,
    );
  }
});

test.each([
  ['a grey frame', [200, 255]],
  ['a black frame', [0, 255]],
  ['a clear margin', [0, 0]],
])('%s is not the object', (_, frame) => {
  const colourAt = (x, y) =>
    Math.min(x, y, 99 - x, 79 - y) < 1 ? frame : [inObject(x, y) ? 0 : 255, 255];
  return expectObject(picture(colourAt, Uint8Array, [100, 80]).png().toBuffer());
});

test('the background option settles an object that takes three corners', async () => {
  const bytes = await picture((x, y) => [x < 20 || y > 30 ? 255 : 0])
    .png()
    .toBuffer();
  expect(boxOf(await readShape(bytes, { background: 'dark' }))).toEqual([-0.5, -0.5, 63.5, 39.5]);
});

test('a photograph of nothing is blank', async () => {
  const random = seeded(2);
  const bytes = await picture(() => [240 + 3 * random.normal()])
    .jpeg()
    .toBuffer();
  await expectRefusal(() => readShape(bytes), 'DEGENERATE', /blank/);
});

test.each([
  ['P1', (on) => (on ? '1' : '0'), ''],
  ['P2', (on) => (on ? '3 ' : '900 '), '1000\n'],
  ['P3', (on) => (on ? '9 0 0\n' : '0 9 0\n'), '9\n'],
  ['P5', (on) => (on ? '\x00\x01' : '\x00\x00'), '65535\n'],
  ['P6', (on) => (on ? '\x0a\x0a\x0a' : '\xff\xff\xff'), '255\n'],
])('%s, whole and cut short', async (magic, pixel, depth) => {
  const pixels = Array.from({ length: 64 * 40 }, (_, at) => pixel(inObject(at % 64, at >> 6)));
  const bytes = Buffer.from(`${magic}\n# made here\n64 40\n${depth}${pixels.join('')}`, 'latin1');
  await expectObject(bytes);
  await expectRefusal(() => readShape(bytes.subarray(0, -9)), 'MALFORMED_FILE', /cut short|ends/);
});

test('an image splits into its objects, each with its holes, or into its labels', async () => {
  const ring = (x, y) => Math.hypot(x - 15, y - 20) < 12 && Math.hypot(x - 15, y - 20) > 6;
  const valueAt = (x, y) => [
    ring(x, y) ? 200 : x >= 40 && x < 60 && y >= 2 && y < 12 ? (x < 50 ? 250 : 240) : 0,
  ];
  const bytes = await picture(valueAt).png().toBuffer();
  const objects = await readShapes(bytes, { split: true });
  expect(objects.map((shape) => [shape.rings.length, boxOf(shape).map(Math.ceil)])).toEqual([
    [1, [40, 2, 60, 12]],
    [2, [4, 9, 27, 32]],
  ]);
  const labels = await readShapes(bytes, { split: 'labels', name: 'm' });
  expect(labels.map(({ name }) => name)).toEqual(['m#200', 'm#240', 'm#250']);
  expect(boxOf(labels[1])).toEqual([49.5, 1.5, 59.5, 11.5]);
});

test.each([
  ['filtered greys', (image) => image.toColourspace('b-w').png({ adaptiveFiltering: true })],
  ['a palette', (image) => image.png({ palette: true })],
  ['four greys', (image) => image.png({ colours: 4 })],
  ['one bit', (image) => image.threshold().png({ colours: 2 })],
])('a PNG of %s has the pixels that sharp finds', async (_, encode) => {
  const bytes = await encode(
    picture((x, y) => [(x * x + 7 * y * (x % 5)) % 256], Uint8Array, [61, 40]),
  ).toBuffer();
  const { data, channels } = await readPng({ bytes, options: {} });
  expect([channels, [...data]]).toEqual([
    1,
    [...(await sharp(bytes).extractChannel(0).raw().toBuffer())],
  ]);
});
