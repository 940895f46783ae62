import { expect, test } from 'vitest';
import { seeded } from '../../bench/lib/random.js';
import { readShape } from '../../dist/index.js';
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
