import { expected } from '../../support/errors.js';
import { isRecord } from '../../support/options.js';
import { checkedName } from '../text/decode.js';
import { headerName } from '../text/rows.js';

export function nameOf(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number'
    ? checkedName(`${value}`.normalize())
    : undefined;
}

/** The first field that has one of `names`, in any letter case. */
export function fieldOf(record: unknown, ...names: string[]): unknown {
  if (!isRecord(record)) return undefined;
  for (const name of names) {
    const value =
      record[name] ?? record[Object.keys(record).find((key) => headerName(key) === name) ?? name];
    if (value !== undefined && value !== null) return value;
  }
  return undefined;
}

export function arrayOf(value: unknown, what: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw expected('MALFORMED_FILE', `an array of ${what}`, value);
}

export const LABEL_FIELDS = ['label', 'class', 'category', 'species'];
