import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Transform } from '../index.js';

/** A name from a file must not move the cursor or change the terminal. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, '\ufffd');
}

export function note(message: string): void {
  process.stderr.write(`shapefit: ${printable(message)}\n`);
}

export function print(pieces: Iterable<string> | AsyncIterable<string>): Promise<void> {
  return pipeline(Readable.from(pieces), process.stdout, { end: false });
}

/** One line of JSON, with typed arrays as plain ones. */
export function json(result: unknown): string[] {
  const plain = (_: string, value: unknown): unknown =>
    ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  return [`${JSON.stringify(result, plain)}\n`];
}

/** A JSON array with one item on each line, which need not fit in one string. */
export async function* jsonArray(
  items: Iterable<unknown> | AsyncIterable<unknown>,
): AsyncGenerator<string> {
  let count = 0;
  yield '[';
  for await (const item of items) yield `${count++ ? ',' : ''}\n${JSON.stringify(item)}`;
  yield '\n]\n';
}

/** Rows with their columns lined up. */
export function table(rows: (string | number)[][], align: 'left' | 'right' = 'left'): string[] {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  const pad = (cell: string, column: number): string =>
    column && align === 'right' ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return cells.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`);
}

/** A transform's matrix, or its affine stage's, as rows for `table`. */
export function matrixRows(title: string, { affine }: Transform): string[][] {
  const rows = (affine.matrix ?? []).slice(0, -1);
  const cells = rows.map((row) => row.map((value) => String(Number(value.toPrecision(9)))));
  const width = Math.max(...cells.flat().map((cell) => cell.length));
  return cells.map((row, index) => [
    index ? '' : title,
    row.map((cell) => cell.padStart(width)).join('  '),
  ]);
}

/** Resolves at the first SIGTERM or Ctrl-C. A second one ends the process at once. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      process.off('SIGTERM', stop).off('SIGINT', stop);
      resolve();
    };
    process.on('SIGTERM', stop).on('SIGINT', stop);
  });
}
