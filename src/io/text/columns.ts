// Works out the layout of columns of numbers from a file's first rows.
import { expected, ShapefitError } from '../../support/errors.js';
import { choiceOption } from '../../support/options.js';
import type { ReadOptions } from '../format.js';
import { axisColumns, namesAxes } from './axes.js';
import { type Grouping, groupingOf } from './grouping.js';
import { type DecimalMark, decimalMark, isNumber } from './numbers.js';
import { COMMENT, type Delimiter, headerName, type Row, sampleRows } from './rows.js';

export interface Layout extends Grouping {
  delimiter: Delimiter;
  mark: DecimalMark;
  /** The line of the first point. */
  firstLine: number;
  /** How many cells that line has. */
  width: number;
  /** How many points a line above promises, as in a PTS file. */
  declared?: number;
  coordinates: number[];
  /** Whether a header named the coordinates. */
  named: boolean;
  /** Whether there is a header at all. */
  headed: boolean;
  /** Whether the first of the coordinates counts up, as the numbers of points do. */
  counted: boolean;
  geographic: boolean;
}

const COUNTER_HEADER =
  /^(|index|idx|i|n|no|row|unnamed 0|(p|pt|pnt|point|station)( ?(id|no|num|number))?)$/;

function countNumbers({ cells }: Row): number {
  return COMMENT.test(cells[0]) ? 0 : cells.filter(isNumber).length;
}

/** Rows with two numbers count, and those with little else count a little more. */
function rate(row: Row): number {
  const numbers = countNumbers(row);
  return numbers < 2 ? 0 : 1 + numbers / row.cells.length;
}

/** A title may hold numbers, as in "Scan 3 of 12", but is not laid out as the last row is. */
function firstPoint(rows: Row[]): number {
  const model = rows.findLast(rate)?.cells.map(isNumber) ?? [];
  const alike = ({ cells }: Row): boolean =>
    cells.every(isNumber) || cells.every((cell, column) => isNumber(cell) === model[column]);
  const header = rows.findIndex(namesAxes);
  const first = rows.findIndex((row) => rate(row) > 0 && alike(row));
  const headed = header >= 0 && header <= first + 2 && header + 1 < rows.length;
  if (headed) {
    const below = rows.findIndex(({ cells }, at) => at > header && !COMMENT.test(cells[0]));
    const isUnits = rows[below]?.cells.every((cell) => !/\d|^#/.test(cell) && !isNumber(cell));
    const isCount = /^\d+$/.test(rows[below]?.cells.join(' '));
    return (isUnits || isCount) && below + 1 < rows.length
      ? below + 1
      : Math.max(below, header + 1);
  }
  // The header of a pandas table with no column names: an empty cell, then 0, 1, ...
  const { cells, line } = rows[first];
  const counts = (from: number): boolean =>
    cells.every((cell, column) => cell === (column < from ? '' : `${column - from}`));
  const below = rows.slice(first + 1);
  if (
    counts(0) &&
    below.length > 8 &&
    below.every((row) => row.cells.every((cell) => /\d[.,]\d/.test(cell)))
  ) {
    const reason =
      'this line may be a point or may number the columns; add a header that names x and y';
    throw new ShapefitError('AMBIGUOUS_INPUT', reason, { line });
  }
  return counts(1) && below.length ? first + 1 : first;
}

function headerNames(above: Row[], first: Row): string[] {
  const header = above.findLast(namesAxes) ?? above.at(-1);
  if (!header) return [];
  const cells =
    /^(#|\/\/|%)$/.test(header.cells[0]) && header.cells.length > first.cells.length
      ? header.cells.slice(1)
      : header.cells;
  // R leaves out the header of its row names.
  const rowNames = cells.length === first.cells.length - 1 && first.cells[0] === '1';
  const names = [...(rowNames && !cells.some(isNumber) ? [''] : []), ...cells].map(headerName);
  if (namesAxes(header)) return names;
  if (cells.length !== first.cells.length && !rowNames) return [];
  const damaged = !COMMENT.test(cells[0]) && cells[0] !== '' && cells.some(isNumber);
  const numberLike = (cell: string): boolean => !/\s/.test(cell) && /\d|^$/.test(cell);
  if (
    damaged &&
    ((isNumber(cells[0]) &&
      !/ /.test(cells.join('')) &&
      first.cells.every(isNumber) &&
      header.cells.length === first.cells.length &&
      !/^[a-z]+s$/i.test(cells[1])) ||
      cells.every(numberLike))
  ) {
    const cell = cells.find((text) => !isNumber(text));
    throw expected('MALFORMED_FILE', 'a number', cell, { line: header.line });
  }
  return names;
}

function countsUp(rows: Row[], [lead, ...others]: number[]): boolean {
  const isWhole = (cell = ''): boolean => /^[+-]?\d+$/.test(cell);
  const steps = rows
    .slice(1)
    .map(({ cells }, row) => Number(cells[lead]) - Number(rows[row].cells[lead]));
  if (!rows.every(({ cells }) => isWhole(cells[lead])) || steps.some((step) => step <= 0))
    return false;
  const measured = rows.every(({ cells }) => others.some((column) => !isWhole(cells[column])));
  return steps.length >= (measured ? 2 : 8) && (measured || steps.every((step) => step === 1));
}

/** A bare count on the line above the points, or iBUG's n_points. */
function declaredCount(above: Row[]): number | undefined {
  const lines = above.map(({ cells }) => cells.join(' '));
  const [, count] =
    /^(\d+)$/.exec(lines.at(-1) ?? '') ?? /^n_points: *(\d+)$/m.exec(lines.join('\n')) ?? [];
  return count === undefined ? undefined : Number(count);
}

/** Undefined if the text has no rows of numbers. */
export function findLayout(text: string, options: ReadOptions): Layout | undefined {
  const decimal = choiceOption('decimal', options.decimal, undefined, ['.', ','] as const);
  const { delimiter, rows, rating } = sampleRows(text, rate);
  if (!rating) {
    const header = { cells: rows[0]?.cells.join().split(/[,;|]/) ?? [], line: rows[0]?.line };
    if (rows.length !== 1 || !namesAxes(header)) return undefined;
    throw new ShapefitError(
      'MALFORMED_FILE',
      'expected points below the header, but got none',
      header,
    );
  }
  const start = firstPoint(rows);
  const first = rows[start];
  if (!first) return undefined;
  const names = headerNames(rows.slice(0, start), first);
  const axes = axisColumns(names);
  const named = axes.length > 0;
  const body = rows.slice(start).filter(({ cells }) => !COMMENT.test(cells[0]));
  const { spent, ...grouping } = groupingOf(names, body, axes);
  const unnamed = [...first.cells.keys()].filter(
    (at) =>
      !spent.includes(at) && isNumber(first.cells[at]) && !COUNTER_HEADER.test(names[at] ?? '-'),
  );
  const coordinates = named ? axes : unnamed;
  if (coordinates.length < 2) {
    const reason = 'expected two columns of coordinates; a header with x and y says which they are';
    throw new ShapefitError('AMBIGUOUS_INPUT', reason, { line: first.line });
  }
  const split = ({ cells }: Row): boolean => cells.length > names.length;
  if (
    named &&
    delimiter === ',' &&
    body.some(split) &&
    !body.some(({ cells }) => cells.join().includes('.')) &&
    !COMMENT.test(rows[start - 1].cells[0])
  ) {
    const reason = `the rows have more cells than the header's ${names.length}; if commas mark decimals, separate the cells with semicolons`;
    throw new ShapefitError('AMBIGUOUS_INPUT', reason, body.find(split));
  }
  return {
    ...grouping,
    headed: names.some((name) => /\p{L}/u.test(name)),
    counted: countsUp(body, coordinates),
    declared: declaredCount(rows.slice(0, start)),
    delimiter,
    mark: decimal ?? decimalMark(rows.slice(start), coordinates, delimiter),
    firstLine: first.line,
    width: first.cells.length,
    coordinates,
    named,
    geographic: named && /^l/.test(names[axes[0]]) && /^l/.test(names[axes[1]]),
  };
}
