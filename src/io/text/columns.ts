// Works out the layout of columns of numbers from a file's first rows.
import { expected, ShapefitError } from '../../support/errors.js';
import { type DecimalMark, decimalMark, isNumber } from './numbers.js';
import { COMMENT, type Delimiter, headerName, LABEL_HEADER, type Row, sampleRows } from './rows.js';

export interface Layout {
  delimiter: Delimiter;
  mark: DecimalMark;
  /** The line of the first point. */
  firstLine: number;
  /** How many cells a row has, where no header says which of them matter. */
  width?: number;
  coordinates: number[];
  /** Whether a header named the coordinates. */
  named: boolean;
  geographic: boolean;
  id?: number;
  label?: number;
}

const axisHeader = (axis: string, others: string): RegExp =>
  new RegExp(
    `^((coord(inate)?s?|pos(ition)?|points?) ?)?(${axis}|${others})` +
      '( ?(coord(inate)?|pos(ition)?|values?|px|pixels?|[cmuµ]?m|deg))?$',
  );
const AXES = [
  axisHeader('x', 'east(ing)?|lon(g(itude)?)?|lng'),
  axisHeader('y', 'north(ing)?|lat(itude)?'),
  axisHeader('z', 'elev(ation)?|alt(itude)?'),
];
const ID_HEADERS = [
  /^(shape|specimen|object|outline|contour|polygon|feature|sample)( ?(id|name|no|number))?$/,
  /^(id|name|(file|image) ?(id|name)?)$/,
];
const COUNTER_HEADER = /^(|index|idx|i|n|no|row|point|unnamed 0)$/;

function countNumbers({ cells }: Row): number {
  return COMMENT.test(cells[0]) ? 0 : cells.filter(isNumber).length;
}

/** Rows with two numbers count, and those with little else count a little more. */
function rate(row: Row): number {
  const numbers = countNumbers(row);
  return numbers < 2 ? 0 : 1 + numbers / row.cells.length;
}

export function namesAxes({ cells }: Row): boolean {
  const names = cells.map(headerName);
  return AXES.slice(0, 2).every((axis) => names.some((name) => axis.test(name)));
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
    return isUnits && below + 1 < rows.length ? below + 1 : Math.max(below, header + 1);
  }
  // The header of a pandas table with no column names: an empty cell, then 0, 1, ...
  const counts = rows[first].cells.every(
    (cell, column) => cell === (column ? `${column - 1}` : ''),
  );
  return counts && first + 1 < rows.length ? first + 1 : first;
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
  if (damaged && cells.every((cell) => cell.split(/\s/).length === 1 && /\d|^$/.test(cell))) {
    const cell = cells.find((text) => !isNumber(text));
    throw expected('MALFORMED_FILE', 'a number', cell, { line: header.line });
  }
  return names;
}

/** Undefined if the text has no rows of numbers. */
export function findLayout(text: string, decimal?: DecimalMark): Layout | undefined {
  const { delimiter, rows, rating } = sampleRows(text, rate);
  if (!rating) return undefined;
  const start = firstPoint(rows);
  const first = rows[start];
  const names = headerNames(rows.slice(0, start), first);
  const column = (header: RegExp): number | undefined => {
    const found = names.findIndex((name) => header.test(name));
    return found < 0 ? undefined : found;
  };
  const axes = AXES.map(column).filter((found) => found !== undefined);
  const named = namesAxes({ cells: names, line: 0 });
  const label = column(LABEL_HEADER);
  const texts = [...first.cells.keys()].filter(
    (at) => first.cells[at] && !isNumber(first.cells[at]),
  );
  const id = column(ID_HEADERS[0]) ?? column(ID_HEADERS[1]) ?? (named ? label : texts[0]);
  const unnamed = [...first.cells.keys()].filter(
    (at) =>
      at !== id &&
      at !== label &&
      isNumber(first.cells[at]) &&
      !COUNTER_HEADER.test(names[at] ?? '-'),
  );
  const coordinates = named ? axes : unnamed;
  if (coordinates.length < 2) {
    const reason = 'expected two columns of coordinates; a header with x and y says which they are';
    throw new ShapefitError('AMBIGUOUS_INPUT', reason, { line: first.line });
  }
  return {
    delimiter,
    mark: decimal ?? decimalMark(rows.slice(start), coordinates, delimiter),
    firstLine: first.line,
    width: named ? undefined : first.cells.length,
    coordinates,
    named,
    geographic: named && /^l/.test(names[axes[0]]) && /^l/.test(names[axes[1]]),
    id,
    label,
  };
}
