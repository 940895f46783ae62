// Points as the content of a file, by its name's extension. Doubles keep every digit.
import type { PointSet } from '../geometry/point-set.js';
import { expected } from '../support/errors.js';
import { ranges } from '../support/task.js';
import { extensionOf } from './registry.js';
import type { FileContent } from './write-file.js';

const axisNames = (dimension: number): string[] =>
  dimension > 3
    ? Array.from({ length: dimension }, (_, axis) => `x${axis + 1}`)
    : ['x', 'y', 'z'].slice(0, dimension);

function* rows(
  points: PointSet,
  head: string,
  separator: string,
  between = '\n',
  tail = '\n',
): Generator<string> {
  yield head;
  for (const { start, end } of ranges(points.count, 4096)) {
    // JSON.stringify writes numbers three times as fast as join does.
    const text = JSON.stringify(
      Array.from({ length: end - start }, (_, row) => points.at(start + row)),
    ).slice(2, -2);
    const spaced = separator === ',' ? text : text.replace(/,(?!\[)/g, separator);
    yield spaced.replaceAll('],[', between) + (end < points.count ? between : tail);
  }
}

function ply(points: PointSet, ascii: boolean): FileContent {
  if (points.dimension > 3)
    throw expected('INVALID_OPTION', '2-D or 3-D points for a PLY file', points.dimension);
  const properties = axisNames(points.dimension).map((axis) => `property double ${axis}\n`);
  const head = `ply\nformat ${ascii ? 'ascii' : 'binary_little_endian'} 1.0\nelement vertex ${points.count}\n${properties.join('')}end_header\n`;
  const { buffer, byteOffset, byteLength } = points.data;
  return ascii ? rows(points, head, ' ') : [head, new Uint8Array(buffer, byteOffset, byteLength)];
}

const headed =
  (separator: string) =>
  (points: PointSet): FileContent =>
    rows(points, `${axisNames(points.dimension).join(separator)}\n`, separator);
const bare = (points: PointSet): FileContent => rows(points, '', ' ');

const WRITERS = new Map<string, (points: PointSet, ascii: boolean) => FileContent>([
  ['ply', ply],
  ['csv', headed(',')],
  ['tsv', headed('\t')],
  ['txt', bare],
  ['xyz', bare],
  ['json', (points) => rows(points, '[[', ',', '],\n[', ']]\n')],
]);

export const POINT_EXTENSIONS = [...WRITERS.keys()];

export function pointsAs(path: string, points: PointSet, ascii = false): FileContent {
  const write = WRITERS.get(extensionOf(path));
  if (write) return write(points, ascii);
  throw expected('INVALID_OPTION', `an output that ends in .${POINT_EXTENSIONS.join(', .')}`, path);
}
