// Masks come by the thousand as small grey or palette PNGs, and zlib alone decodes those ten times
// faster than sharp does. Every other PNG, a damaged one included, is sharp's.
import { crc32, inflateSync } from 'node:zlib';
import type { Picture } from '../../raster/picture.js';
import { fillRun, RunFinder } from '../../raster/runs.js';
import { checkLimit } from '../../support/limits.js';
import type { Input } from '../format.js';

/** This many are decoded within a few milliseconds. */
const MOST_PIXELS = 2e6;
const [GREY, PALETTE] = [0, 3];
const [SUB, UP, AVERAGE, PAETH] = [1, 2, 3, 4];

/** The chunks of each type. Undefined unless they are all sound. */
function chunksOf(file: Buffer): Map<string, Buffer[]> | undefined {
  const chunks = new Map<string, Buffer[]>();
  for (let at = 8; at + 12 <= file.length; ) {
    const end = at + 8 + file.readUInt32BE(at);
    if (end + 4 > file.length || crc32(file.subarray(at + 4, end)) !== file.readUInt32BE(end))
      break;
    const type = file.toString('latin1', at + 4, at + 8);
    if (type === 'IEND') return chunks;
    const content = file.subarray(at + 8, end);
    if (!chunks.get(type)?.push(content)) chunks.set(type, [content]);
    at = end + 4;
  }
  return undefined;
}

function predict(filter: number, left: number, up: number, corner: number): number {
  if (filter === SUB) return left;
  if (filter === UP) return up;
  if (filter === AVERAGE) return (left + up) >> 1;
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}

/** A row begins with its filter's number, which gives way to the 0 that lies left of the image. */
function unfilter(rows: Uint8Array, start: number, stride: number): void {
  const filter = rows[start];
  if (filter > PAETH) throw new RangeError('no such filter');
  rows[start] = 0;
  for (let at = start + 1; filter && at < start + stride; at++) {
    rows[at] += predict(
      filter,
      rows[at - 1],
      start && rows[at - stride],
      start && rows[at - stride - 1],
    );
  }
}

function decode(chunks: Map<string, Buffer[]>, { options }: Input): Picture | undefined {
  const [header] = chunks.get('IHDR') ?? [];
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  const [depth, kind, , , interlaced] = header.subarray(8);
  const isPlain = !interlaced && !chunks.has('tRNS') && !chunks.has('eXIf');
  if (!isPlain || ![1, 2, 4, 8].includes(depth) || !(width * height <= MOST_PIXELS))
    return undefined;
  const greatest = 2 ** depth - 1;
  let greys = new Uint8Array(greatest + 1).map((_, value) => (value * 255) / greatest);
  if (kind === PALETTE) {
    const [palette] = chunks.get('PLTE') ?? [];
    greys = greys.map((_, index) => palette[3 * index]);
    if (palette.some((value, at) => value !== palette[at - (at % 3)])) return undefined;
  } else if (kind !== GREY) return undefined;
  checkLimit('pixels', width * height, options);

  const stride = 1 + Math.ceil((width * depth) / 8);
  const size = stride * height;
  const rows = inflateSync(Buffer.concat(chunks.get('IDAT') ?? []), {
    maxOutputLength: size,
    chunkSize: size + 64,
  });
  if (rows.length !== size || !width) return undefined;
  for (let start = 0; start < size; start += stride) unfilter(rows, start, stride);
  // Whole bytes are rewritten in place, just behind where they are read.
  const data =
    depth === 8
      ? new Uint8Array(rows.buffer, rows.byteOffset, width * height)
      : new Uint8Array(width * height);
  const runs = new RunFinder(rows);
  for (let y = 0; y < height; y++) {
    const first = y * stride + 1;
    for (let x = 0; x < width; ) {
      const value =
        (rows[first + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & greatest;
      const next = depth === 8 ? runs.end(first + x, first + width) - first : x + 1;
      fillRun(data, greys[value], y * width + x, y * width + next);
      x = next;
    }
  }
  return { width, height, channels: 1, data };
}

function smallMask(input: Input): Picture | undefined {
  const { buffer, byteOffset, length } = input.bytes;
  const chunks = chunksOf(Buffer.from(buffer, byteOffset, length));
  try {
    return chunks && decode(chunks, input);
  } catch {
    return undefined;
  }
}

export async function readPicture(input: Input): Promise<Picture> {
  return smallMask(input) ?? (await import('./image.js')).readPicture(input);
}
