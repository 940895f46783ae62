import { expected } from './errors.js';

export interface NumberRange {
  least: number;
  greatest: number;
  /** Only multiples of this are allowed. */
  step?: number;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkOptions(options: unknown): void {
  if (!isRecord(options)) throw expected('INVALID_OPTION', 'an object of options', options);
}

export function numberOption<T>(
  name: string,
  value: unknown,
  fallback: T,
  { least, greatest, step }: NumberRange,
): number | T {
  if (value === undefined) return fallback;
  if (typeof value === 'number' && value >= least && value <= greatest) {
    if (!step || value === Infinity || value % step === 0) return value;
  }
  const kind = step === 2 ? 'an even number' : step === 1 ? 'a whole number' : 'a number';
  const range = greatest === Infinity ? `of at least ${least}` : `from ${least} to ${greatest}`;
  throw expected('INVALID_OPTION', `${name} to be ${kind} ${range}`, value);
}

export const COUNT: NumberRange = { least: 1, greatest: Infinity, step: 1 };

export function choiceOption<Choice extends string | boolean, T>(
  name: string,
  value: unknown,
  fallback: T,
  choices: readonly Choice[],
): Choice | T {
  if (value === undefined) return fallback;
  const choice = choices.find((candidate) => candidate === value);
  if (choice !== undefined) return choice;
  throw expected('INVALID_OPTION', `${name} to be one of ${choices.join(', ')}`, value);
}

export function flagOption(name: string, value: unknown, fallback: boolean): boolean {
  return choiceOption(name, value, fallback, [true, false]);
}

export function textOption(name: string, value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'string') return value;
  throw expected('INVALID_OPTION', `${name} to be a string`, value);
}

export function callbackOption<T>(name: string, value: T): T {
  if (value === undefined || typeof value === 'function') return value;
  throw expected('INVALID_OPTION', `${name} to be a function`, value);
}
