// PLY, in ASCII and in both byte orders. Every element is walked, so that a cut file is noticed.
import type { PointSet } from '../../geometry/point-set.js';
import { expected } from '../../support/errors.js';
import { checkLimit } from '../../support/limits.js';
import { inRuns, type Steps } from '../../support/task.js';
import {
  axesAmong,
  readColumns,
  readScalar,
  requireBytes,
  requireEnd,
  type Scalar,
  sizeOf,
  viewOf,
} from '../binary.js';
import type { Input } from '../format.js';
import { PointList } from '../point-list.js';
import { Scanner } from '../text/scanner.js';

interface Element {
  name: string;
  count: number;
  /** A list has a type for its length. */
  properties: { name: string; type: Scalar; length?: Scalar }[];
}

const TYPES = new Map(
  Object.entries({
    I1: 'char int8',
    U1: 'uchar uint8',
    I2: 'short int16',
    U2: 'ushort uint16',
    I4: 'int int32',
    U4: 'uint uint32',
    I8: 'int64',
    U8: 'uint64',
    F4: 'float float32',
    F8: 'double float64',
  }).flatMap(([type, names]) => names.split(' ').map((name) => [name, type as Scalar])),
);

function readHeader(scanner: Scanner): { format: string; elements: Element[] } {
  const type = (name: string): Scalar => {
    const found = TYPES.get(name);
    if (found) return found;
    throw expected('MALFORMED_FILE', 'a type of number', name, { line: scanner.line });
  };
  if (scanner.word().toLowerCase() !== 'ply') throw scanner.malformed('expected the word ply');
  let format = '';
  const elements: Element[] = [];
  for (let keyword = ''; keyword !== 'end_header'; scanner.skipLine()) {
    if (scanner.ended) throw scanner.malformed('the file ends before end_header');
    keyword = scanner.word();
    if (keyword === 'format') format = scanner.word();
    if (keyword === 'element')
      elements.push({ name: scanner.word(), count: scanner.count(), properties: [] });
    if (keyword !== 'property') continue;
    const first = scanner.word();
    const types =
      first === 'list'
        ? { length: type(scanner.word()), type: type(scanner.word()) }
        : { type: type(first) };
    elements.at(-1)?.properties.push({ ...types, name: scanner.word() });
  }
  if (/^(ascii|binary_(little|big)_endian)$/.test(format)) return { format, elements };
  throw expected(
    'MALFORMED_FILE',
    'the format ascii, binary_little_endian or binary_big_endian',
    format,
  );
}

/** For each property, its axis or -1. */
function axisOfEach({ properties }: Element): number[] {
  const axes = axesAmong(properties.map(({ name, length }) => (length ? '' : name)));
  return properties.map((_, place) => axes.indexOf(place));
}

function* readAscii(
  scanner: Scanner,
  elements: Element[],
  vertex: Element,
  { options }: Input,
): Steps<PointSet> {
  const axes = axisOfEach(vertex);
  const points = new PointList(
    Math.max(...axes) + 1,
    options,
    Math.min(vertex.count, scanner.bytes.length >> 2),
  );
  for (const element of elements) {
    const { name, count, properties } = element;
    const what = `${name} records`;
    yield* inRuns(properties.length ? count : 0, (index) => {
      scanner.expectRecord(index, count, what);
      for (let place = 0; place < properties.length; place++) {
        if (element === vertex && axes[place] >= 0) points.next[axes[place]] = scanner.number();
        else
          for (let left = properties[place].length ? scanner.count() : 1; left > 0; left--)
            scanner.number();
      }
      scanner.expectLineEnd();
      if (element === vertex) points.add();
    });
  }
  scanner.expectEnd();
  return points.finish();
}

function* readBinary(
  start: number,
  little: boolean,
  elements: Element[],
  vertex: Element,
  input: Input,
): Steps<PointSet> {
  const view = viewOf(input.bytes);
  const axes = axisOfEach(vertex);
  const listed = new PointList(Math.max(...axes) + 1, input.options);
  let packed: PointSet | undefined;
  let at = start;
  for (const element of elements) {
    const { name, count, properties } = element;
    const what = `${count} ${name} records`;
    const sizes = properties.map(({ type }) => sizeOf(type));
    if (properties.every(({ length }) => !length)) {
      const offset = (place: number): number =>
        sizes.slice(0, place).reduce((sum, size) => sum + size, 0);
      const stride = offset(sizes.length);
      requireBytes(view, at + count * stride, what);
      if (element === vertex) {
        const places = Array.from(listed.next, (_, axis) => axes.indexOf(axis));
        const columns = places.map((place) => ({
          type: properties[place].type,
          start: at + offset(place),
          stride,
        }));
        packed = yield* readColumns(input, columns, count, little);
      }
      at += count * stride;
      continue;
    }
    const lengthSizes = properties.map(({ length }) => (length ? sizeOf(length) : 0));
    yield* inRuns(count, () => {
      for (let place = 0; place < properties.length; place++) {
        const { type, length } = properties[place];
        requireBytes(view, at + lengthSizes[place], what);
        const items = length ? Math.floor(Math.abs(readScalar(view, length, at, little))) : 1;
        const end = at + lengthSizes[place] + items * sizes[place];
        requireBytes(view, end, what);
        if (element === vertex && axes[place] >= 0)
          listed.next[axes[place]] = readScalar(view, type, at, little);
        at = end;
      }
      if (element === vertex) listed.add();
    });
  }
  requireEnd(input.bytes, at);
  return packed ?? listed.finish();
}

export async function readPoints(input: Input): Promise<PointSet> {
  const scanner = new Scanner(input.bytes);
  const { format, elements } = readHeader(scanner);
  const vertex = elements.find(({ name }) => /^vert(ex|ices)$/i.test(name));
  if (!vertex) throw scanner.malformed('the header has no vertex element');
  checkLimit('points', vertex.count, input.options);
  if (format === 'ascii') return input.task.run(readAscii(scanner, elements, vertex, input));
  // A header that ends in a lone CR must not take a first byte of 10 for its LF.
  const loneReturn =
    /^ply\r[^\n]/.test(scanner.bytes.toString('latin1', 0, 5)) &&
    scanner.bytes[scanner.at - 1] === 10;
  return input.task.run(
    readBinary(scanner.at - Number(loneReturn), format.includes('little'), elements, vertex, input),
  );
}
