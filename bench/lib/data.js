import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** The public benchmark sets are other people's work, and live beside the checkout. */
const folder = process.env.SHAPEFIT_DATA ?? resolve(import.meta.dirname, '../../../shared/data');

export const dataPath = (...parts) => join(folder, ...parts);
export const hasData = existsSync(folder);

export function readJsonLines(...parts) {
  return readFileSync(dataPath(...parts), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse);
}
