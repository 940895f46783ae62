/** The causes that a program can tell apart. The docs list what each means. */
export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'INVALID_OPTION'
  | 'INVALID_POINTS'
  | 'DEGENERATE'
  | 'FILE_NOT_FOUND'
  | 'FILE_ACCESS'
  | 'UNSUPPORTED_FORMAT'
  | 'MALFORMED_FILE'
  | 'AMBIGUOUS_INPUT'
  | 'NAME_TAKEN'
  | 'LIMIT_EXCEEDED'
  | 'ADDON_UNAVAILABLE'
  | 'QUEUE_UNAVAILABLE'
  | 'INTERNAL';

export interface ErrorPlace {
  file?: string;
  line?: number;
  cause?: unknown;
}

export class ShapefitError extends Error {
  override readonly name = 'ShapefitError';
  readonly code: ErrorCode;
  /** The message without its file and line. */
  readonly reason: string;
  readonly file?: string;
  readonly line?: number;

  constructor(code: ErrorCode, reason: string, { file, line, cause }: ErrorPlace = {}) {
    const place = [file, line && `line ${line}`].filter(Boolean).join(', ');
    super(place ? `${place}: ${reason}` : reason, cause === undefined ? undefined : { cause });
    this.code = code;
    this.reason = reason;
    this.file = file;
    this.line = line;
  }
}

/** A short account of any value, for messages. */
export function show(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  }
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return value instanceof Promise ? 'a promise (is an await missing?)' : 'an object';
}

export function expected(
  code: ErrorCode,
  what: string,
  came: unknown,
  place?: ErrorPlace,
): ShapefitError {
  return new ShapefitError(code, `expected ${what}, but got ${show(came)}`, place);
}

/** Runs `step`, and puts `subject` before the reason of any ShapefitError that it throws. */
export function about<T>(subject: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof ShapefitError)) throw error;
    throw new ShapefitError(error.code, `${subject}: ${error.reason}`, error);
  }
}

/** For native code that could not be loaded. */
export function notLoaded(what: string, cause: unknown): ShapefitError {
  const reason = messageOf(cause).trim().split('\n')[0];
  return new ShapefitError('ADDON_UNAVAILABLE', `${what} did not load (${reason})`, { cause });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
