import { decode as decodeBmp } from 'bmp-ts';
import type { Picture } from '../../raster/picture.js';
import { messageOf, ShapefitError } from '../../support/errors.js';
import { checkLimit } from '../../support/limits.js';
import type { Input } from '../format.js';

export async function readPicture({ bytes, options }: Input): Promise<Picture> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    checkLimit('pixels', Math.abs(file.readInt32LE(18) * file.readInt32LE(22)), options);
    // bmp-ts takes run-length data that stops early for a whole image.
    const runLength = [1, 2].includes(file.readUInt32LE(30));
    if (runLength && file.readUInt32LE(10) + file.readUInt32LE(34) > file.length) {
      throw new Error(`it ends at byte ${file.length}`);
    }
    const { width, height, data } = decodeBmp(file, { toRGBA: true, maxResolutionInMP: Infinity });
    return { width, height, channels: 4, data };
  } catch (cause) {
    if (cause instanceof ShapefitError) throw cause;
    const reason = `the image is damaged or cut short (${messageOf(cause)})`;
    throw new ShapefitError('MALFORMED_FILE', reason, { cause });
  }
}
