// One value in an index's tables: four 32-bit words (a checksum, the row's id, and two lengths),
// then a header in JSON that is padded to eight bytes, then a payload.
// Every platform that we build for is little-endian.
import { crc32 } from 'node:zlib';
import { ShapefitError } from '../support/errors.js';

export interface StoredRecord<Header> {
  id: number;
  header: Header;
  payload: Uint8Array;
}

const WORDS = 16;

export const damaged = (detail: string): ShapefitError =>
  new ShapefitError('MALFORMED_FILE', `the index is damaged (${detail})`);

export function encode(id: number, header: unknown, payload: readonly ArrayBufferView[]): Buffer {
  const json = Buffer.from(JSON.stringify(header));
  const text = Buffer.concat([json, Buffer.alloc(-json.length & 7, ' ')]);
  const parts = payload.map(
    (part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength),
  );
  const record = Buffer.concat([new Uint8Array(WORDS), text, ...parts]);
  record.writeUInt32LE(id, 4);
  record.writeUInt32LE(text.length, 8);
  record.writeUInt32LE(record.length - WORDS - text.length, 12);
  record.writeUInt32LE(crc32(record.subarray(4)), 0);
  return record;
}

/** Records that lie end to end. */
export function decode<Header>(value: unknown): StoredRecord<Header>[] {
  if (value === null) return [];
  if (!ArrayBuffer.isView(value)) throw damaged('a record is of the wrong type');
  const bytes = Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  const records: StoredRecord<Header>[] = [];
  for (let start = 0; start < bytes.length; ) {
    if (start + WORDS > bytes.length) throw damaged('a record is cut short');
    const middle = start + WORDS + bytes.readUInt32LE(start + 8);
    const end = middle + bytes.readUInt32LE(start + 12);
    if (crc32(bytes.subarray(start + 4, end)) !== bytes.readUInt32LE(start))
      throw damaged('a record fails its checksum');
    records.push({
      id: bytes.readUInt32LE(start + 4),
      header: JSON.parse(bytes.toString('utf8', start + WORDS, middle)),
      payload: bytes.subarray(middle, end),
    });
    start = end;
  }
  return records;
}

/** Copies only a payload that does not lie at a multiple of its elements' size. */
export function viewOf<View>(
  Type: {
    new (buffer: ArrayBufferLike, offset: number, length: number): View;
    BYTES_PER_ELEMENT: number;
  },
  payload: Uint8Array,
): View {
  const { buffer, byteOffset, length } =
    payload.byteOffset % Type.BYTES_PER_ELEMENT ? new Uint8Array(payload) : payload;
  return new Type(buffer, byteOffset, length / Type.BYTES_PER_ELEMENT);
}
