/** A cell that a spreadsheet shows as text: a leading apostrophe keeps it from being a formula. */
export function textCell(text: string): string {
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** Undoes `textCell`'s apostrophe. */
export const cellText = (cell: string): string => cell.replace(/^'(?=\s*[=+\-@])/, '');

/** Few digits, yet enough that reading them back gives the same 32-bit number. */
export function float32Text(value: number): string {
  const short = Number(value.toPrecision(7));
  return String(Math.fround(short) === value ? short : Number(value.toPrecision(9)));
}
