// A list of files, with or without labels.
import { ShapefitError } from '../../support/errors.js';
import type { ListEntry } from '../format.js';
import { hasKnownExtension } from '../registry.js';
import { namesAxes } from './columns.js';
import { COMMENT, headerName, LABEL_HEADER, type Row, rowsOf, sampleRows } from './rows.js';

const FILE_HEADER = /^((image|img|shape) ?)?(file|path|image|img)s?( ?(name|path))?$/;

const fileColumn = ({ cells }: Row): number => cells.findIndex(hasKnownExtension);
const headerColumn = ({ cells }: Row, header: RegExp): number =>
  cells.findIndex((cell) => header.test(headerName(cell)));

/** A row that names a file counts, and more if a label stands apart from it. */
function rate(row: Row): number {
  if (headerColumn(row, FILE_HEADER) >= 0) return headerColumn(row, LABEL_HEADER) >= 0 ? 1e6 : 1;
  const column = fileColumn(row);
  if (column < 0) return 0;
  return row.cells.length > 1 && column === 0 ? 1.5 : /[;,|]/.test(row.cells[column]) ? 0.5 : 1;
}

/** Undefined if the text is no such list. */
export function parseLabelList(text: string): ListEntry[] | undefined {
  const { delimiter, rows } = sampleRows(text, rate);
  const body = rows.filter(({ cells }) => !COMMENT.test(cells[0]));
  const header = rows.find((row) => headerColumn(row, FILE_HEADER) >= 0 && fileColumn(row) < 0);
  const naming = body.filter((row) => fileColumn(row) >= 0);
  const fullHeader = header && headerColumn(header, LABEL_HEADER) >= 0;
  if (rows.some(namesAxes) || !(fullHeader || 2 * naming.length >= Math.max(body.length, 1))) {
    return undefined;
  }
  const model = naming[naming.length - 1];
  const file = header ? headerColumn(header, FILE_HEADER) : fileColumn(model);
  const first = header ?? naming.find((row) => row.cells.length >= model.cells.length) ?? model;
  const above = header ?? rows[rows.indexOf(first) - 1];
  let label = above ? headerColumn(above, LABEL_HEADER) : -1;
  if (label < 0 && first.cells.length > 2) {
    const reason = 'expected a header that says which column is the label, such as file,label';
    throw new ShapefitError('AMBIGUOUS_INPUT', reason, { line: first.line });
  }
  if (label < 0) label = file ? 0 : 1;

  const entries: ListEntry[] = [];
  // A lone word above the full rows is a file without a label, and not a title.
  const unlabelled = naming.find(({ cells }) => cells.length === 1 && !/\s/.test(cells[0]));
  const firstLine = header ? header.line + 1 : Math.min(first.line, unlabelled?.line ?? Infinity);
  for (const { cells, line } of rowsOf(text, delimiter)) {
    if (line < firstLine || (COMMENT.test(cells[0]) && !/^#\S+\.\w+$/.test(cells[0]))) continue;
    if (!cells[file]) throw new ShapefitError('MALFORMED_FILE', 'the row names no file', { line });
    if (cells.length > Math.max(first.cells.length, 2)) {
      const reason = `expected ${first.cells.length} cells, but got ${cells.length}; quote a cell that holds the separator`;
      throw new ShapefitError('MALFORMED_FILE', reason, { line });
    }
    entries.push({ file: cells[file], label: cells[label]?.normalize() || undefined, line });
  }
  return entries;
}
