// Delimited text: columns of numbers, or a list of files.
import { PointSet } from '../../geometry/point-set.js';
import { Shape } from '../../geometry/shape.js';
import { about, expected, ShapefitError } from '../../support/errors.js';
import { checkLimit } from '../../support/limits.js';
import { choiceOption } from '../../support/options.js';
import type { Steps } from '../../support/task.js';
import type { Contents, Input, ReadOptions } from '../format.js';
import { findLayout, type Layout } from '../text/columns.js';
import { decodeText } from '../text/decode.js';
import { parseLabelList } from '../text/label-list.js';
import { parseNumber } from '../text/numbers.js';
import { COMMENT, type Row, rowsOf } from '../text/rows.js';

function* eachPoint(
  text: string,
  layout: Layout,
  options: ReadOptions,
  visit: (point: number[], row: Row) => void,
): Steps<void> {
  let count = 0;
  for (const row of rowsOf(text, layout.delimiter)) {
    const { cells, line } = row;
    if (line < layout.firstLine || COMMENT.test(cells[0])) continue;
    if (layout.width && cells.length !== layout.width) {
      const what = `${layout.width} cells, as on line ${layout.firstLine}`;
      throw expected('MALFORMED_FILE', what, cells.length, { line });
    }
    const point = layout.coordinates.map((column) => {
      const value = parseNumber(cells[column] ?? '', layout.mark);
      if (value !== undefined) return value;
      throw expected('MALFORMED_FILE', `a number in column ${column + 1}`, cells[column] ?? '', {
        line,
      });
    });
    visit(point, row);
    if (++count % 1024 === 0) {
      checkLimit('points', count, options);
      yield;
    }
  }
  checkLimit('points', count, options);
}

function* outlines(text: string, layout: Layout, options: ReadOptions): Steps<Shape[]> {
  if (!layout.named && layout.coordinates.length > 2) {
    const reason = `an outline has 2 columns of numbers, but this has ${layout.coordinates.length}; add a header that names x and y`;
    throw new ShapefitError('AMBIGUOUS_INPUT', reason, { line: layout.firstLine });
  }
  const groups = new Map<string | undefined, { label?: string; values: number[] }>();
  const all: number[] = [];
  let id: string | undefined;
  let depth: number | undefined;
  yield* eachPoint(text, layout, options, ([x, y, z], { cells, line }) => {
    if (!Number.isFinite(x + y)) {
      throw expected('INVALID_POINTS', 'finite coordinates', cells.join(' '), { line });
    }
    depth ??= z;
    if (z !== depth && !layout.geographic) {
      throw expected('INVALID_POINTS', `a flat outline, with z = ${depth} throughout`, z, { line });
    }
    // Spreadsheets often give an id on its first row only.
    id = cells[layout.id ?? -1] || id;
    const group = groups.get(id) ?? { label: cells[layout.label ?? -1] || undefined, values: [] };
    groups.set(id, group);
    group.values.push(x, y);
    all.push(x, y);
  });
  const frame = layout.geographic ? 'geographic' : undefined;
  const outline = (values: number[], name?: string, label?: string): Shape =>
    Shape.fromOutline(new PointSet(2, new Float64Array(values)), { name, label, frame });
  // An id that never repeats numbers the points.
  if (groups.size === 1 || 2 * groups.size === all.length) {
    const labels = new Set(Array.from(groups.values(), (group) => group.label));
    return [outline(all, undefined, labels.size === 1 ? [...labels][0] : undefined)];
  }
  return Array.from(groups, ([name, { values, label }]) =>
    about(`shape ${name}`, () => outline(values, name, label)),
  );
}

export async function readShapes({ bytes, options, task }: Input): Promise<Contents> {
  const text = decodeText(bytes);
  if (text.slice(0, 1024).includes('\0')) {
    throw new ShapefitError('UNSUPPORTED_FORMAT', 'this is neither a known format nor UTF-8 text');
  }
  const list = parseLabelList(text);
  if (list) return { list };
  const layout = findLayout(
    text,
    choiceOption('decimal', options.decimal, undefined, ['.', ','] as const),
  );
  if (!layout) return { nothing: 'expected an image, columns of numbers or a file,label list' };
  return { shapes: await task.run(outlines(text, layout, options)) };
}
