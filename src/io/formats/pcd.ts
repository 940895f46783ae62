// The Point Cloud Library's format: ascii, binary and binary_compressed.
import type { PointSet } from '../../geometry/point-set.js';
import { expected, ShapefitError } from '../../support/errors.js';
import { checkLimit } from '../../support/limits.js';
import { inRuns, type Steps } from '../../support/task.js';
import {
  axesAmong,
  readColumns,
  requireBytes,
  requireEnd,
  type Scalar,
  viewOf,
} from '../binary.js';
import type { Input } from '../format.js';
import { PointList } from '../point-list.js';
import { Scanner } from '../text/scanner.js';

interface Header {
  encoding: string;
  count: number;
  fields: { type: Scalar; size: number; values: number }[];
  axes: number[];
}

function readHeader(scanner: Scanner): Header {
  const entries = new Map<string, string[]>();
  while (!entries.has('DATA')) {
    if (!scanner.nextRecord()) throw scanner.malformed('the file ends before DATA');
    const [key, ...words] = scanner.restOfLine().trim().split(/\s+/);
    entries.set(key.toUpperCase(), words);
  }
  const whole = (key: string, place: number, fallback?: number): number => {
    const word = entries.get(key)?.[place] ?? (entries.has(key) ? undefined : fallback);
    if (/^\d{1,15}$/.test(`${word}`)) return Number(word);
    throw expected('MALFORMED_FILE', `a whole number as value ${place + 1} of ${key}`, word);
  };
  const names = entries.get('FIELDS') ?? entries.get('COLUMNS') ?? [];
  const fields = names.map((_, place) => {
    const size = whole('SIZE', place, 4);
    return {
      type: `${entries.get('TYPE')?.[place]?.toUpperCase() ?? 'F'}${size}` as Scalar,
      size,
      values: whole('COUNT', place, 1),
    };
  });
  const cells = entries.has('WIDTH') ? whole('WIDTH', 0) * whole('HEIGHT', 0, 1) : undefined;
  const count = whole('POINTS', 0, cells);
  if (cells !== undefined && cells !== count)
    throw expected('MALFORMED_FILE', `POINTS to be WIDTH × HEIGHT, which is ${cells}`, count);
  const axes = axesAmong(
    names.map((name, place) => (fields[place].values && fields[place].size ? name : '')),
  );
  return { encoding: entries.get('DATA')?.[0]?.toLowerCase() ?? '', count, fields, axes };
}

function* readAscii(
  scanner: Scanner,
  { count, fields, axes }: Header,
  { options }: Input,
): Steps<PointSet> {
  const points = new PointList(axes.length, options, Math.min(count, scanner.bytes.length >> 2));
  const axisOf = fields.map((_, place) => axes.indexOf(place));
  yield* inRuns(count, (index) => {
    scanner.expectRecord(index, count, 'points');
    for (let place = 0; place < fields.length; place++) {
      for (let item = 0; item < fields[place].values; item++) {
        const value = scanner.number();
        if (item === 0 && axisOf[place] >= 0) points.next[axisOf[place]] = value;
      }
    }
    scanner.expectLineEnd();
    points.add();
  });
  scanner.expectEnd();
  return points.finish();
}

/** LZF: each control byte starts a run of literal bytes, or a copy of earlier output. */
function* decompress(packed: Uint8Array, size: number): Steps<Uint8Array> {
  const damaged = (at: number): ShapefitError =>
    new ShapefitError('MALFORMED_FILE', `the compressed data is damaged at its byte ${at}`);
  if (size > 88 * packed.length) throw damaged(0); // three bytes give at most 264
  const plain = new Uint8Array(size);
  let [from, to] = [0, 0];
  const unpack = (until: number): void => {
    while (from < packed.length && to < until) {
      const control = packed[from++];
      const literal = control < 32;
      const length = literal
        ? control + 1
        : (control >> 5) + (control >= 224 ? packed[from++] : 0) + 2;
      const back = literal ? 0 : ((control & 31) << 8) + packed[from++] + 1;
      if (!(to + length <= size && back <= to && from + (literal ? length : 0) <= packed.length))
        throw damaged(from);
      for (const end = to + length; to < end; to++)
        plain[to] = literal ? packed[from++] : plain[to - back];
    }
  };
  for (; from < packed.length; yield) unpack(to + 200_000);
  if (to < size) throw damaged(from);
  return plain;
}

function* readBinary(
  start: number,
  { encoding, count, fields, axes }: Header,
  input: Input,
): Steps<PointSet> {
  const widths = fields.map(({ size, values }) => size * values);
  const offset = (place: number): number =>
    widths.slice(0, place).reduce((sum, width) => sum + width, 0);
  const stride = offset(fields.length);
  if (encoding === 'binary') {
    requireBytes(input.bytes, start + count * stride, `${count} points`);
    requireEnd(input.bytes, start + count * stride);
    const columns = axes.map((place) => ({
      type: fields[place].type,
      start: start + offset(place),
      stride,
    }));
    return yield* readColumns(input, columns, count, true);
  }
  requireBytes(input.bytes, start + 8, 'the compressed size');
  const [packed, size] = [0, 4].map((at) => viewOf(input.bytes).getUint32(start + at, true));
  if (size !== count * stride)
    throw expected('MALFORMED_FILE', `${count * stride} bytes of points once unpacked`, size);
  requireBytes(input.bytes, start + 8 + packed, `${count} points`);
  checkLimit('fileBytes', size, input.options);
  const bytes = yield* decompress(input.bytes.subarray(start + 8, start + 8 + packed), size);
  // Here each field is stored for all points before the next.
  const columns = axes.map((place) => ({
    type: fields[place].type,
    start: count * offset(place),
    stride: widths[place],
  }));
  return yield* readColumns({ ...input, bytes }, columns, count, true);
}

export async function readPoints(input: Input): Promise<PointSet> {
  const scanner = new Scanner(input.bytes);
  const header = readHeader(scanner);
  checkLimit('points', header.count, input.options);
  if (header.encoding === 'ascii') return input.task.run(readAscii(scanner, header, input));
  if (/^binary(_compressed)?$/.test(header.encoding))
    return input.task.run(readBinary(scanner.at, header, input));
  throw expected(
    'MALFORMED_FILE',
    'DATA to be ascii, binary or binary_compressed',
    header.encoding,
  );
}
