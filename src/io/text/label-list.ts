// A list of files, with or without labels.
import { ShapefitError } from '../../support/errors.js';
import type { ListEntry } from '../format.js';
import { hasKnownExtension } from '../registry.js';
import { namesAxes } from './axes.js';
import { cellText } from './csv.js';
import { checkedName } from './decode.js';
import {
  COMMENT,
  type Delimiter,
  headerName,
  labelColumns,
  type Row,
  rowsOf,
  sampleRows,
} from './rows.js';

const FILE_HEADER = /^((image|img|shape) ?)?(file|path|image|img)s?( ?(name|path))?$/;

const fileColumn = ({ cells }: Row): number => cells.findIndex(hasKnownExtension);
const headerColumn = ({ cells }: Row, header: RegExp): number =>
  cells.findIndex((cell) => header.test(headerName(cell)));

const labelsOf = (row?: Row): number[] => labelColumns(row?.cells.map(headerName) ?? []);

/** A row that names a file counts, and more if a label stands apart from it. */
function rate(row: Row): number {
  if (headerColumn(row, FILE_HEADER) >= 0) return labelsOf(row).length ? 1e6 : 1;
  const column = fileColumn(row);
  if (column < 0) return 0;
  return row.cells.length > 1 && column === 0 ? 1.5 : /[;,|]/.test(row.cells[column]) ? 0.5 : 1;
}

/** Undefined if the text is no such list. Otherwise, what reads it. */
export function findLabelList(text: string): (() => ListEntry[]) | undefined {
  const { delimiter, rows } = sampleRows(text, rate);
  const body = rows.filter(({ cells }) => !COMMENT.test(cells[0]));
  const header = rows.find((row) => headerColumn(row, FILE_HEADER) >= 0 && fileColumn(row) < 0);
  const naming = body.filter((row) => fileColumn(row) >= 0);
  // In a table of points, each image's name stands on many rows.
  const files = new Set(naming.map((row) => row.cells[fileColumn(row)]));
  if (rows.some(namesAxes) && 2 * files.size <= naming.length + Number(!files.size))
    return undefined;
  if (!labelsOf(header).length && 2 * naming.length < Math.max(body.length, 1)) return undefined;
  return () => entriesOf(text, delimiter, { rows, header, naming });
}

function entriesOf(
  text: string,
  delimiter: Delimiter,
  { rows, header, naming }: { rows: Row[]; header?: Row; naming: Row[] },
): ListEntry[] {
  const model = naming[naming.length - 1];
  const file = header ? headerColumn(header, FILE_HEADER) : fileColumn(model);
  const first = header ?? naming.find((row) => row.cells.length >= model.cells.length) ?? model;
  const above = header ?? rows[rows.indexOf(first) - 1];
  const labels = labelsOf(above);
  if (labels.length > 1 || (!labels.length && first.cells.length > 2)) {
    const reason = 'expected a header that says which column is the label, such as file,label';
    throw new ShapefitError('AMBIGUOUS_INPUT', reason, { line: first.line });
  }
  const label = labels[0] ?? (file ? 0 : 1);

  const entries: ListEntry[] = [];
  // A lone word above the full rows is a file without a label, and not a title.
  const unlabelled = naming.find(({ cells }) => cells.length === 1 && !/\s/.test(cells[0]));
  const firstLine = header ? header.line + 1 : Math.min(first.line, unlabelled?.line ?? Infinity);
  for (const { cells, line } of rowsOf(text, delimiter)) {
    if (line < firstLine || (COMMENT.test(cells[0]) && !/^#\S+\.\w+$/.test(cells[0]))) continue;
    if (!checkedName(cells[file], line))
      throw new ShapefitError('MALFORMED_FILE', 'the row names no file', { line });
    if (cells.length > Math.max(first.cells.length, 2)) {
      const reason = `expected ${first.cells.length} cells, but got ${cells.length}; quote a cell that holds the separator`;
      throw new ShapefitError('MALFORMED_FILE', reason, { line });
    }
    entries.push({
      file: cells[file],
      label: checkedName(cells[label] && cellText(cells[label]).normalize(), line),
      line,
    });
  }
  return entries;
}
