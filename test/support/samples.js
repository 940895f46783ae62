import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './scratch.js';

/** Lets the programs in a scratch folder import shapefit and some of its dependencies. */
export function linkPackages(at, ...others) {
  mkdirSync(at('node_modules'), { recursive: true });
  symlinkSync(root, at('node_modules/shapefit'), 'junction');
  for (const name of others)
    symlinkSync(join(root, 'node_modules', name), at(`node_modules/${name}`), 'junction');
}

export const asSvg = (points, style = '', box = '-2 -2 4 4') =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400" viewBox="${box}"><polygon points="${points}" ${style}/></svg>`;

export function asXyz({ data }) {
  return Array.from({ length: data.length / 3 }, (_, at) =>
    data.subarray(3 * at, 3 * at + 3).join(' '),
  ).join('\n');
}
