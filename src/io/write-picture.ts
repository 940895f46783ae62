import type { Picture } from '../raster/picture.js';
import { expected } from '../support/errors.js';
import { extensionOf } from './registry.js';
import { loadSharp } from './sharp.js';

const FORMATS = new Map<string, 'png' | 'jpeg' | 'tiff' | 'webp' | 'gif'>([
  ['png', 'png'],
  ['jpg', 'jpeg'],
  ['jpeg', 'jpeg'],
  ['tif', 'tiff'],
  ['tiff', 'tiff'],
  ['webp', 'webp'],
  ['gif', 'gif'],
]);

export const PICTURE_EXTENSIONS = [...FORMATS.keys()];

/** A picture as the content of a file, by its name's extension. More than 8 bits are kept as 16. */
export async function pictureAs(
  path: string,
  { width, height, channels, data }: Picture,
): Promise<Uint8Array> {
  const format = FORMATS.get(extensionOf(path));
  if (!format)
    throw expected(
      'INVALID_OPTION',
      `an output that ends in .${PICTURE_EXTENSIONS.join(', .')}`,
      path,
    );
  const deep = data.BYTES_PER_ELEMENT > 1;
  const values = deep ? Uint16Array.from(data, Math.round) : data;
  const space = channels < 3 ? (deep ? 'grey16' : 'b-w') : deep ? 'rgb16' : 'srgb';
  const sharp = await loadSharp();
  return sharp(values, {
    raw: { width, height, channels: channels as 1 | 2 | 3 | 4 },
    limitInputPixels: false,
  })
    .toColourspace(space)
    .toFormat(format, format === 'tiff' ? { compression: 'deflate' } : {})
    .toBuffer();
}

/** The formats that are written have no other white than their greatest value. */
export function inFullRange(picture: Picture): Picture {
  const { data, white } = picture;
  const full = 256 ** data.BYTES_PER_ELEMENT - 1;
  if (!white || white === full) return picture;
  const scaled = data.BYTES_PER_ELEMENT > 1 ? new Uint16Array(data) : new Uint8Array(data);
  return {
    ...picture,
    white: full,
    data: scaled.map((value) => Math.min(Math.round((value * full) / white), full)),
  };
}
