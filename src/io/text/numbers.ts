// Numbers as people and spreadsheets write them.
import { ShapefitError, show } from '../../support/errors.js';
import type { Delimiter, Row } from './rows.js';

export type DecimalMark = '.' | ',';

const MISSING = /^([+-]?(nan(\(\w*\))?|inf|infinity|1\.#(qnan|ind|inf)0*)|n\/?a|null)$/i;
const PLAIN = {
  '.': /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i,
  ',': /^[+-]?(\d+,?\d*|,\d+)(e[+-]?\d+)?$/i,
};
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}([,'’\s]\d{3})+(\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}([.'’\s]\d{3})+(,\d*)?$/,
};

/** NaN for a value that is marked as missing, and undefined for other text. */
export function parseNumber(cell: string, mark: DecimalMark): number | undefined {
  if (PLAIN[mark].test(cell)) return Number(mark === ',' ? cell.replace(',', '.') : cell);
  if (GROUPED[mark].test(cell)) {
    return parseNumber(cell.replace(mark === ',' ? /[.'’\s]/g : /[,'’\s]/g, ''), mark);
  }
  if (cell.includes('−')) return parseNumber(cell.replaceAll('−', '-'), mark);
  return MISSING.test(cell) ? Number.NaN : undefined;
}

export function isNumber(cell: string): boolean {
  return (parseNumber(cell, '.') ?? parseNumber(cell, ',')) !== undefined;
}

/** The first number that reads only one way decides for the file. */
export function decimalMark(rows: Row[], columns: number[], delimiter: Delimiter): DecimalMark {
  let doubtful: { cell: string; line: number } | undefined;
  for (const { cells, line } of rows) {
    for (const cell of columns.map((column) => cells[column] ?? '')) {
      const [dot, comma] = [parseNumber(cell, '.'), parseNumber(cell, ',')];
      if ((dot === undefined) !== (comma === undefined)) return dot === undefined ? ',' : '.';
      if (cell.includes(',')) doubtful ??= { cell, line };
    }
  }
  if (!doubtful) return '.';
  if (delimiter === ';') return ',';
  throw new ShapefitError(
    'AMBIGUOUS_INPUT',
    `the comma in ${show(doubtful.cell)} may mark decimals or thousands; ` +
      'set the decimal option to "," or "."',
    { line: doubtful.line },
  );
}
