// Works out which columns of a table of points tell its shapes apart.
import { ShapefitError } from '../../support/errors.js';
import { isNumber } from './numbers.js';
import { labelColumns, type Row } from './rows.js';

export interface Grouping {
  /** Rows that agree in these columns, and in the label, are one shape. */
  keys: number[];
  label?: number;
  /** Tells a shape's parts, holes or strokes apart. */
  ring?: number;
  strokes: boolean;
}

const ID_HEADER =
  /^((shape|specimen|object|outline|contour|polygon|feature|sample)( ?(id|name|no|number))?|id|name|(file|image) ?(id|name)?)$/;
const RING_HEADER = /^(ring|part|stroke)( ?(id|no|number))?$/;

/** `spent` lists the columns that are no coordinates, whether or not they group anything. */
export function groupingOf(
  names: string[],
  rows: Row[],
  axes: number[],
): Grouping & { spent: number[] } {
  const columns = [...(rows[0]?.cells.keys() ?? [])].filter((column) => !axes.includes(column));
  const valuesOf = (column: number): string[] => rows.map(({ cells }) => cells[column] ?? '');
  /** An id stays for a run of rows, where a point's own number or name changes on each. */
  const runs = (column: number, length: number): boolean => {
    const values = valuesOf(column);
    return (
      length * values.filter((value, row) => value && value !== values[row - 1]).length <=
      rows.length
    );
  };
  const headed = (header: RegExp): number[] =>
    columns.filter((column) => header.test(names[column] ?? ''));
  const [ids, [ring], labels] = [headed(ID_HEADER), headed(RING_HEADER), labelColumns(names)];
  const [label, rival] = labels.filter((column) => runs(column, 2));
  if (rival !== undefined) {
    throw new ShapefitError(
      'AMBIGUOUS_INPUT',
      `either ${names[label]} or ${names[rival]} may be the label; name one of them label`,
    );
  }
  // Under any other header, an id stands before the coordinates; under none, it is text.
  const others = columns.filter((column) =>
    axes.length
      ? column < Math.min(...axes) && column !== ring && !labels.includes(column)
      : !isNumber(rows[0].cells[column]),
  );
  let keys = ids.filter((column) => runs(column, 2));
  if (!keys.length) keys = others.filter((column) => column !== label && runs(column, 3));
  // Rows may also go point by point, each through all the shapes.
  if (!keys.length && label === undefined && ring === undefined) {
    keys = ids.filter((column) => 3 * new Set(valuesOf(column)).size <= rows.length).slice(0, 1);
  }
  const spent = [...ids, ...labels, ...(ring === undefined ? [] : [ring])];
  return { keys, label, ring, strokes: /^stroke/.test(names[ring] ?? ''), spent };
}
