import { expect, test } from 'vitest';
import { Transform, transformImage } from '../../dist/index.js';

const along = (scale, shift) =>
  Transform.fromMatrix([
    [scale, 0, shift],
    [0, 1, 0],
    [0, 0, 1],
  ]);
const moved = async (data, transform, options) => [
  ...(await transformImage({ width: data.length, height: 1, data }, transform, options)).data,
];

test.each([[[0.1, 0.2, 0.7]], [Float32Array.of(1, Infinity)], [BigInt64Array.of(3n, 9n)]])(
  'the identity keeps %o',
  async (data) => {
    expect(await moved(data, along(1, 0))).toEqual(Array.from(data, Number));
  },
);

test('an enlarged picture keeps its last pixel whole', async () => {
  expect(await moved(Uint8Array.of(1, 2), along(3, 1), { nearest: true })).toEqual([
    1, 1, 1, 2, 2, 2,
  ]);
});
