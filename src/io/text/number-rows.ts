import { decodeText } from './decode.js';
import { decimalMark, isNumber, parseNumber } from './numbers.js';
import { COMMENT, type Row, sampleRows } from './rows.js';

/** A small matrix as scanning programs save one. Undefined if the text has anything but numbers. */
export function numberRows(bytes: Uint8Array): number[][] | undefined {
  const isNumbers = ({ cells }: Row): boolean => cells.length > 1 && cells.every(isNumber);
  const { rows, delimiter } = sampleRows(decodeText(bytes), (row) => Number(isNumbers(row)));
  const body = rows.filter(({ cells }) => !COMMENT.test(cells[0]));
  if (!body.length || !body.every(isNumbers)) return undefined;
  const mark = decimalMark(body, [...body[0].cells.keys()], delimiter);
  return body.map(({ cells }) => cells.map((cell) => parseNumber(cell, mark) ?? Number.NaN));
}
