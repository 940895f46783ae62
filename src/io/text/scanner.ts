// Reads ASCII numbers and words straight from bytes, which large point files need for speed.
import { expected, ShapefitError } from '../../support/errors.js';
import { parseNumber } from './numbers.js';

const [TAB, LF, CR, SPACE, HASH, PLUS, MINUS, DOT, ZERO, LETTER_E] = Buffer.from('\t\n\r #+-.0e');
/** These and whole numbers below 2^53 are exact, so their product or quotient is rounded once. */
const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

export class Scanner {
  readonly bytes: Buffer;
  at = 0;
  line = 1;

  constructor(bytes: Uint8Array) {
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if (this.bytes.toString('hex', 0, 3) === 'efbbbf') this.at = 3;
  }

  get ended(): boolean {
    return this.at >= this.bytes.length;
  }

  malformed(reason: string): ShapefitError {
    return new ShapefitError('MALFORMED_FILE', reason, { line: this.line });
  }

  /** The next byte that is no space or tab. The end of the file is a line's end too. */
  peek(): number {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && (bytes[at] === SPACE || bytes[at] === TAB)) at++;
    this.at = at;
    return at < bytes.length ? bytes[at] : LF;
  }

  atLineEnd(): boolean {
    const next = this.peek();
    return next === LF || next === CR || next === HASH;
  }

  /** Moves to the start of the next line, and returns where this one ended. */
  skipLine(): number {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
    this.at = at + (at + 1 < bytes.length && bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1);
    this.line++;
    return at;
  }

  restOfLine(): string {
    const start = this.at;
    return this.bytes.toString('utf8', start, Math.min(this.skipLine(), start + 1e6));
  }

  /** Passes empty lines and # comments. False at the end of the file. */
  nextRecord(): boolean {
    while (!this.ended && this.atLineEnd()) this.skipLine();
    return !this.ended;
  }

  /** Returns where the word began. */
  skipWord(): number {
    this.peek();
    const { bytes, at: start } = this;
    let at = start;
    while (at < bytes.length && bytes[at] > SPACE) at++;
    this.at = at;
    return start;
  }

  word(): string {
    const start = this.skipWord();
    return this.bytes.toString('latin1', start, Math.min(this.at, start + 1000));
  }

  /** The number that starts here, such as -1.5e3. If there is none it is NaN, and nothing is read. */
  plainNumber(mark = DOT): number {
    const { bytes, at: start } = this;
    const end = bytes.length;
    let at = start < end && (bytes[start] === MINUS || bytes[start] === PLUS) ? start + 1 : start;
    const first = at;
    let point = -1;
    let digits = 0;
    for (; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
      else if (bytes[at] === mark && point < 0) point = at;
      else break;
    }
    if (at - first === (point < 0 ? 0 : 1)) return Number.NaN;
    let power = point < 0 ? 0 : point + 1 - at;
    if (at + 1 < end && (bytes[at] | 32) === LETTER_E) {
      const negative = bytes[at + 1] === MINUS;
      const from = at + (negative || bytes[at + 1] === PLUS ? 2 : 1);
      let exponent = 0;
      for (at = from; at < end && bytes[at] >= ZERO && bytes[at] <= ZERO + 9; at++)
        exponent = exponent * 10 + bytes[at] - ZERO;
      if (at === from) return Number.NaN;
      power += negative ? -exponent : exponent;
    }
    this.at = at;
    if (digits > Number.MAX_SAFE_INTEGER || power < -22 || power > 22) {
      const text = bytes.toString('latin1', start, at);
      return Number(mark === DOT ? text : text.replace(',', '.'));
    }
    const size = power < 0 ? digits / POWERS[-power] : digits * POWERS[power];
    return bytes[start] === MINUS ? -size : size;
  }

  /** The line's next word, which must be a number. One that is marked as missing is NaN. */
  number(): number {
    this.peek();
    const start = this.at;
    const plain = this.plainNumber();
    if (!Number.isNaN(plain) && (this.ended || this.bytes[this.at] <= SPACE)) return plain;
    this.at = start;
    const word = this.word();
    // Programs that follow the computer's language write decimal commas even in these formats.
    const value = parseNumber(word, ',');
    if (value !== undefined) return value;
    if (word) throw expected('MALFORMED_FILE', 'a number', word, { line: this.line });
    throw this.malformed(`expected a number, but the ${this.ended ? 'file' : 'line'} ends`);
  }

  count(): number {
    const value = this.number();
    if (Number.isSafeInteger(value) && value >= 0) return value;
    throw expected('MALFORMED_FILE', 'a count', value, { line: this.line });
  }

  /** Moves to record `index` of the `count` that a header promised. */
  expectRecord(index: number, count: number, what: string): void {
    if (!this.nextRecord())
      throw this.malformed(`expected ${count} ${what}, but the file ends after ${index}`);
  }

  expectLineEnd(): void {
    if (!this.atLineEnd()) throw this.malformed('the line has more values than the header says');
    this.skipLine();
  }

  expectEnd(): void {
    if (this.nextRecord() && this.peek() > SPACE)
      throw this.malformed('the file has more records than its header says');
  }
}
