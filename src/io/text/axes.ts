// Which of a table's headers name coordinates.
import { headerName, type Row } from './rows.js';

const axisHeader = (words: string): RegExp =>
  new RegExp(
    `^((coord(inate)?s?|pos(ition)?|points?) ?)?(${words})` +
      '( ?(coord(inate)?|pos(ition)?|values?|px|pixels?|[cmuµ]?m|deg))?$',
  );
const X = axisHeader('x|east(ing)?|lon(g(itude)?)?|lng');
const Y = axisHeader('y|north(ing)?|lat(itude)?');
const Z = axisHeader('z|elev(ation)?|alt(itude)?');
const HEIGHT = axisHeader('height|depth|h|rl');

/** x1, x2, ..., as points above 3-D are written. */
const numberedAxes = (names: string[]): number[] =>
  names.length > 1 && names.every((name, at) => name === `x${at + 1}`) ? [...names.keys()] : [];

/** The columns of x, y and perhaps z; or none. */
export function axisColumns(names: string[]): number[] {
  const column = (header: RegExp): number => names.findIndex((name) => header.test(name));
  // Surveyors write E and N, which beside x and y mean something else.
  const plane = [
    [X, Y],
    [/^e$/, /^n$/],
  ]
    .map((headers) => headers.map(column))
    .find((columns) => !columns.includes(-1));
  if (!plane) return numberedAxes(names);
  // A height beside a width is a box's.
  const third = [column(Z), column(/^w(idth)?$/) < 0 ? column(HEIGHT) : -1].find((at) => at >= 0);
  return third === undefined ? plane : [...plane, third];
}

export const namesAxes = ({ cells }: Row): boolean => axisColumns(cells.map(headerName)).length > 0;
