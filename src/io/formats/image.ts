// PNG, JPEG, TIFF, GIF and WebP. Of several frames or pages, the first is read.

import type { Picture } from '../../raster/picture.js';
import { messageOf, ShapefitError } from '../../support/errors.js';
import { checkLimit } from '../../support/limits.js';
import type { Input } from '../format.js';
import { loadSharp } from '../sharp.js';

function refuse(cause: unknown): never {
  const reason = `the image is damaged or cut short (${messageOf(cause).split('\n')[0]})`;
  throw new ShapefitError('MALFORMED_FILE', reason, { cause });
}

export async function readPicture({ bytes, options }: Input): Promise<Picture> {
  const sharp = await loadSharp();
  const image = sharp(bytes, { limitInputPixels: false, autoOrient: true, ignoreIcc: true });
  const header = await image.metadata().catch(refuse);
  checkLimit('pixels', header.width * header.height, options);
  // Deep images keep their depth: a 16-bit mask of 0 and 1 would round to nothing in 8 bits.
  const deep = header.depth !== 'uchar';
  const keepsSpace = /^(b-w|grey16|srgb|rgb16)$/.test(header.space) && header.channels !== 2;
  const { data, info } = await image
    .toColourspace(keepsSpace ? header.space : deep ? 'rgb16' : 'srgb')
    .raw({ depth: deep ? 'float' : 'uchar' })
    .toBuffer({ resolveWithObject: true })
    .catch(refuse);
  const values = deep ? new Float32Array(data.buffer, data.byteOffset, data.length / 4) : data;
  return { width: info.width, height: info.height, channels: info.channels, data: values };
}
