import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { ShapefitError } from '../../dist/index.js';

export const root = join(import.meta.dirname, '../..');
export const libraryUrl = pathToFileURL(join(root, 'dist/index.js')).href;

/** A folder with these files in it, which lasts for one test. Returns a maker of paths in it. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'shapefit-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = '') => join(folder, name);
}

export function runNode(args, options = {}) {
  return spawnSync(process.execPath, args, {
    encoding: 'utf8',
    timeout: 120_000,
    maxBuffer: 2 ** 28,
    ...options,
  });
}

export function runCommand(folder, line) {
  return runNode([join(root, 'dist/cli/main.js'), ...line.split(' ')], { cwd: folder() });
}

export async function expectRefusal(attempt, code, message) {
  const error = await (async () => attempt())().then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(ShapefitError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
}

export const asCsv = (points) => points.map((point) => point.join(',')).join('\n');
