import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');

/** Runs a program in the project's folder, and shows its output only if it fails. */
export function runQuietly(program, args, options = {}) {
  try {
    const settings = { cwd: root, stdio: 'pipe', encoding: 'utf8', maxBuffer: 2 ** 28 };
    return execFileSync(program, args, { ...settings, ...options });
  } catch (error) {
    throw new Error(`${error.stdout ?? ''}${error.stderr ?? error.message}`);
  }
}

export const npm = (args, options) =>
  runQuietly('npm', args, { shell: process.platform === 'win32', ...options });

export function requireTool(description, ...candidates) {
  if (candidates.some((name) => name && !spawnSync(name, ['--version']).error)) return;
  console.error(`shapefit needs ${description} to build, and none is on the PATH.`);
  process.exit(1);
}
