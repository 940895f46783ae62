// Text as rows of cells, without its empty rows.
import { Parser } from 'csv-parse';
import { messageOf, ShapefitError } from '../../support/errors.js';

export interface Row {
  cells: string[];
  line: number;
}

/** In order of preference. A space stands for any run of white space. */
const DELIMITERS = ['\t', ';', ',', '|', ' '] as const;
export type Delimiter = (typeof DELIMITERS)[number];

/** A spreadsheet's errors, such as #REF! and #N/A, are values that went wrong, and no comments. */
export const COMMENT = /^(#(?![\p{Lu}/0_¡¿]+[!?]$|N\/?[ADV]$)|\/\/|%|```|[{}]$)/u;

function* lines(text: string): Generator<string> {
  const ends = /\r\n?|\n/g;
  let start = 0;
  while (ends.test(text)) {
    yield text.slice(start, ends.lastIndex);
    start = ends.lastIndex;
  }
  yield text.slice(start);
}

function withoutEmptyEnd(cells: string[]): string[] {
  while (cells.at(-1) === '') cells.pop();
  return cells;
}

/** For a line that `isQuoted` leaves to plain splitting. CSV has no runs of white space. */
export function cellsOf(line: string, delimiter: Delimiter): string[] {
  if (delimiter !== ' ') return withoutEmptyEnd(line.split(delimiter).map((cell) => cell.trim()));
  return Array.from(line.matchAll(/"([^"]*)"|\S+/g), (cell) => cell[1] ?? cell[0]);
}

/** Splitting is several times faster than parsing, and large files of numbers have no quotes. */
export const isQuoted = (text: string, delimiter: Delimiter): boolean =>
  delimiter !== ' ' && text.includes('"');

function* quotedRows(text: string, delimiter: Delimiter, sample: boolean): Generator<Row> {
  const rows: Row[] = [];
  const parser = new Parser({
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    ltrim: delimiter !== '\t',
    relax_column_count: true,
    relax_quotes: true,
    on_record: (cells: string[], { lines: line }) => {
      rows.push({ cells: withoutEmptyEnd(cells.map((cell) => cell.trim())), line });
      return null;
    },
  }).on('error', () => {});
  // The parser looks ahead, so a last comment is what brings out the last row.
  const bytes = Buffer.from(`${text}\n#\n${' '.repeat(16)}`);
  for (let at = 0; at < bytes.length && !parser.errored; at += 16_384) {
    parser.write(bytes.subarray(at, at + 16_384));
    if (at + 16_384 < bytes.length) yield* rows.splice(0, rows.length - 1);
  }
  const last = rows.at(-1);
  if (`${last?.cells}` === '#') rows.pop();
  else if (!sample) {
    const reason = parser.errored ? messageOf(parser.errored) : 'a quote is never closed';
    throw new ShapefitError('MALFORMED_FILE', reason, { line: (last?.line ?? 0) + 1 });
  }
  yield* rows;
}

function* plainRows(text: string, delimiter: Delimiter): Generator<Row> {
  let line = 0;
  for (const content of lines(text)) yield { cells: cellsOf(content, delimiter), line: ++line };
}

export function* rowsOf(text: string, delimiter: Delimiter, sample = false): Generator<Row> {
  for (const row of isQuoted(text, delimiter)
    ? quotedRows(text, delimiter, sample)
    : plainRows(text, delimiter)) {
    if (row.cells.length) yield row;
  }
}

const SAMPLE_CHARACTERS = 32_768;

/** The first rows under the delimiter that `rate` likes best. */
export function sampleRows(
  text: string,
  rate: (row: Row) => number,
): { delimiter: Delimiter; rows: Row[]; rating: number } {
  const head = text.slice(0, SAMPLE_CHARACTERS);
  const samples = DELIMITERS.filter(
    (delimiter) => delimiter === '\t' || head.includes(delimiter),
  ).map((delimiter) => {
    const rows = [...rowsOf(head, delimiter, true)];
    if (head.length < text.length) rows.pop();
    return { delimiter, rows, rating: rows.reduce((sum, row) => sum + rate(row), 0) };
  });
  return samples.reduce((best, next) => (next.rating > best.rating ? next : best));
}

/** A header cell without case, units, spaces or comment marks: "# X (mm)" is "x". */
export function headerName(cell: string): string {
  return cell
    .toLowerCase()
    .replace(/[([].*[)\]]/, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

const LABEL_HEADERS = ['label', 'class', 'category|species', 'group|kind|type'].map(
  (words) => new RegExp(`^(${words})s?( ?name)?$`),
);

/** The columns whose header names say most plainly that they are the label. */
export function labelColumns(names: string[]): number[] {
  const matches = LABEL_HEADERS.map((header) =>
    [...names.keys()].filter((at) => header.test(names[at])),
  );
  return matches.find((columns) => columns.length) ?? [];
}
