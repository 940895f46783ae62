import { ShapefitError } from './errors.js';
import { COUNT, checkOptions, numberOption } from './options.js';

export const DEFAULT_LIMITS = {
  fileBytes: 2_000_000_000,
  pixels: 250_000_000,
  points: 100_000_000,
  shapes: 10_000_000,
  nesting: 64,
  matrixCells: 1_000_000_000,
};

export type Limits = typeof DEFAULT_LIMITS;

export interface LimitOptions {
  /** Raises or lowers the sizes beyond which input is refused. */
  limits?: Partial<Limits>;
}

/** Call this before taking the memory that `amount` implies. */
export function checkLimit(
  name: keyof Limits,
  amount: number,
  { limits = {} }: LimitOptions,
): void {
  checkOptions(limits);
  const limit = numberOption(`limits.${name}`, limits[name], DEFAULT_LIMITS[name], COUNT);
  if (amount <= limit) return;
  throw new ShapefitError(
    'LIMIT_EXCEEDED',
    `expected ${name} to be at most ${limit}, but got ${amount}; limits.${name} raises this`,
  );
}
