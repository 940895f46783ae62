// Netpbm's PBM, PGM and PPM, plain and raw. Of several images, the first is read.
import type { Picture } from '../../raster/picture.js';
import { checkLimit } from '../../support/limits.js';
import { inRuns } from '../../support/task.js';
import { requireBytes } from '../binary.js';
import type { Input } from '../format.js';
import { Scanner } from '../text/scanner.js';

export async function readPicture({ bytes, options, task }: Input): Promise<Picture> {
  const scanner = new Scanner(bytes);
  const kind = Number(/^P([1-6])$/.exec(scanner.bytes.toString('latin1', 0, 2))?.[1]);
  if (!kind) throw scanner.malformed('expected P1 to P6 at the start');
  scanner.at = 2;
  const next = (): number => {
    scanner.nextRecord();
    const value = scanner.plainNumber();
    if (Number.isSafeInteger(value) && value >= 0) return value;
    throw scanner.malformed(scanner.ended ? 'the image is cut short' : 'expected a whole number');
  };
  const isBitmap = kind % 3 === 1;
  const [width, height, greatest] = [next(), next(), isBitmap ? 1 : next()];
  if (!width || !height || !greatest || greatest > 65_535)
    throw scanner.malformed('the size or depth is impossible');
  checkLimit('pixels', width * height, options);
  const channels = kind % 3 ? 1 : 3;
  const count = width * height * channels;
  const rowBytes = Math.ceil(width / 8);
  const size = kind === 4 ? rowBytes * height : count * (kind > 4 && greatest > 255 ? 2 : 1);
  // One white-space character ends the header, but a file from Windows may have two.
  const start =
    scanner.at + (bytes[scanner.at] === 13 && bytes.length === scanner.at + 2 + size ? 2 : 1);
  requireBytes(bytes, start + size, `${width} × ${height} pixels`);
  if (kind > 4 && greatest < 256)
    return { width, height, channels, data: bytes.subarray(start, start + size), white: greatest };

  // In a bitmap, 1 is black.
  const valueAt = (at: number): number => {
    if (kind > 4) return 256 * bytes[start + 2 * at] + bytes[start + 2 * at + 1];
    if (kind === 4)
      return (
        (~bytes[start + Math.floor(at / width) * rowBytes + ((at % width) >> 3)] >>
          (7 - ((at % width) % 8))) &
        1
      );
    if (!isBitmap) return next();
    scanner.expectRecord(at, count, 'pixels');
    const digit = bytes[scanner.at++] - 48;
    if (digit === 0 || digit === 1) return 1 - digit;
    throw scanner.malformed('expected 0 or 1');
  };
  const data = greatest > 255 ? new Uint16Array(count) : new Uint8Array(count);
  await task.run(
    inRuns(count, (at) => {
      data[at] = valueAt(at);
    }),
  );
  return { width, height, channels, data, white: greatest };
}
