// Text as rows of cells, without its empty rows.
import { parse } from 'csv-parse/sync';
import { messageOf, ShapefitError } from '../../support/errors.js';

export interface Row {
  cells: string[];
  line: number;
}

/** In order of preference. A space stands for any run of white space. */
export const DELIMITERS = ['\t', ';', ',', '|', ' '] as const;
export type Delimiter = (typeof DELIMITERS)[number];

/** A spreadsheet's errors, such as #REF! and #N/A, are values that went wrong, and no comments. */
export const COMMENT = /^(#(?![\p{Lu}/0_¡¿]+[!?]$|N\/?[ADV]$)|\/\/|%|```)/u;

function* lines(text: string): Generator<string> {
  const ends = /\r\n?|\n/g;
  let start = 0;
  while (ends.test(text)) {
    yield text.slice(start, ends.lastIndex);
    start = ends.lastIndex;
  }
  yield text.slice(start);
}

function split(line: string, delimiter: Delimiter): string[] {
  if (delimiter !== ' ') return line.split(delimiter).map((cell) => cell.trim());
  if (!line.includes('"')) return line.trim().split(/\s+/);
  return Array.from(line.matchAll(/"([^"]*)"|\S+/g), (cell) => cell[1] ?? cell[0]);
}

function quotedRows(text: string, delimiter: Delimiter, sample: boolean): Row[] {
  const rows: Row[] = [];
  try {
    parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      ltrim: delimiter !== '\t',
      relax_column_count: true,
      relax_quotes: true,
      on_record: (cells: string[], { lines: line }) => {
        rows.push({ cells: cells.map((cell) => cell.trim()), line });
        return null;
      },
    });
  } catch (cause) {
    if (!sample) throw new ShapefitError('MALFORMED_FILE', messageOf(cause), { cause });
  }
  return rows;
}

function* plainRows(text: string, delimiter: Delimiter): Generator<Row> {
  let line = 0;
  for (const content of lines(text)) yield { cells: split(content, delimiter), line: ++line };
}

export function* rowsOf(text: string, delimiter: Delimiter, sample = false): Generator<Row> {
  // Splitting is several times faster than parsing, and large files of numbers have no quotes.
  const quoted = delimiter !== ' ' && text.includes('"');
  for (const row of quoted ? quotedRows(text, delimiter, sample) : plainRows(text, delimiter)) {
    while (row.cells.at(-1) === '') row.cells.pop();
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

export const LABEL_HEADER = /^(label|class|category|species|group|kind|type)s?( ?name)?$/;
