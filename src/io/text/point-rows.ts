// Goes through the rows of a table of points.
import { expected, ShapefitError } from '../../support/errors.js';
import { inRuns, type Steps } from '../../support/task.js';
import type { Layout } from './columns.js';
import { parseNumber } from './numbers.js';
import { COMMENT, cellsOf, type Delimiter, isQuoted, type Row, rowsOf } from './rows.js';
import { Scanner } from './scanner.js';

/** Reads a line of nothing but plain numbers. Any other line is left for the general way. */
function readPlainLine(
  scanner: Scanner,
  delimiter: number,
  mark: number,
  into: Float64Array,
): boolean {
  const { bytes, at: start } = scanner;
  for (let column = 0; column < into.length; column++) {
    const before = scanner.at;
    scanner.peek();
    // Where tabs separate, two of them have an empty cell between.
    let separated =
      delimiter === 32
        ? scanner.at > before
        : delimiter === 9 && scanner.at === before + 1 && bytes[before] === 9;
    if (column > 0 && delimiter > 32 && scanner.peek() === delimiter) {
      scanner.at++;
      scanner.peek();
      separated = true;
    }
    into[column] = scanner.plainNumber(mark);
    const misplaced = column > 0 ? !separated : delimiter === 9 && bytes[start] === 9;
    if (misplaced || Number.isNaN(into[column])) break;
    if (column === into.length - 1 && scanner.peek() <= 13) return scanner.skipLine() >= 0;
  }
  scanner.at = start;
  return false;
}

/** Whether the last line has no line end, and fewer cells than the first and the one before it. */
function endsWithinRow(text: string, delimiter: Delimiter, width: number): boolean {
  const lines = text
    .slice(-2000)
    .split(/\r\n?|\n/)
    .slice(-2);
  const [before, last] = lines.map(
    (line) => line.trim().split(delimiter === ' ' ? /\s+/ : delimiter).length,
  );
  return /^\s*[-+\d][^"]*[\d.]$/.test(lines[1] ?? '') && last < width && before === width;
}

/** Fills `point` and calls `visit` for each row. The row's cells come only if `needsCells`. */
export function* eachPoint(
  text: string,
  layout: Layout,
  point: Float64Array,
  needsCells: boolean,
  visit: (line: number, cells: string[]) => void,
): Steps<void> {
  const { coordinates, delimiter, firstLine, width, mark } = layout;
  let { declared } = layout;
  let count = 0;
  let lastLine = firstLine;
  const readRow = ({ cells, line }: Row): void => {
    if (line < firstLine || !cells.length || COMMENT.test(cells[0])) return;
    if (declared !== undefined && /^\d+$/.test(cells.join(' '))) {
      declared += Number(cells[0]); // the next scan of a PTS file
      return;
    }
    if (!layout.named && cells.length !== width) {
      throw expected('MALFORMED_FILE', `${width} cells, as on line ${firstLine}`, cells.length, {
        line,
      });
    }
    for (const [axis, column] of coordinates.entries()) {
      const value = parseNumber(cells[column] ?? '', mark);
      if (value === undefined)
        throw expected('MALFORMED_FILE', `a number in column ${column + 1}`, cells[column] ?? '', {
          line,
        });
      point[axis] = value;
    }
    count++;
    lastLine = line;
    visit(line, cells);
  };

  if (needsCells || isQuoted(text, delimiter)) {
    for (const row of rowsOf(text, delimiter)) {
      readRow(row);
      if (row.line % 512 === 0) yield;
    }
  } else {
    const scanner = new Scanner(Buffer.from(text));
    const numbers = new Float64Array(Math.max(width, ...coordinates.map((column) => column + 1)));
    const [delimiterByte, markByte] = Buffer.from(delimiter + mark);
    const none: string[] = [];
    yield* inRuns(Infinity, () => {
      const { line } = scanner;
      if (
        line >= firstLine &&
        markByte !== delimiterByte &&
        readPlainLine(scanner, delimiterByte, markByte, numbers)
      ) {
        for (let axis = 0; axis < coordinates.length; axis++)
          point[axis] = numbers[coordinates[axis]];
        count++;
        visit(line, none);
      } else {
        readRow({ cells: cellsOf(scanner.restOfLine(), delimiter), line });
      }
      return !scanner.ended;
    });
  }
  if (endsWithinRow(text, delimiter, width)) {
    throw new ShapefitError('MALFORMED_FILE', 'the file ends within a row', { line: lastLine });
  }
  if (declared !== undefined && declared !== count) {
    throw expected('MALFORMED_FILE', `the ${declared} points that the header promises`, count, {
      line: firstLine - 1,
    });
  }
}
