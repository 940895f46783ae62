import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { start as startProcess } from '../../bench/lib/processes.js';
import { root } from './scratch.js';

export const isInstalled = (program) => !spawnSync(program, ['--version']).error;

/** A process that lasts for at most one test. */
export function start(...args) {
  const child = startProcess(...args);
  onTestFinished(() => child.stop());
  return child;
}

export const startCommand = (line, options, home = root) =>
  start(process.execPath, [join(home, 'dist/cli/main.js'), ...line.split(' ')], options);
