import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

/** Runs a script of bench/peers on one thread, with JSON in and out. Undefined if it cannot run. */
export function runPeer(script, input) {
  // Debian's packages install for Debian's own Python.
  const python = process.env.SHAPEFIT_PYTHON ?? '/usr/bin/python3';
  const { status, stdout, stderr, error } = spawnSync(
    python,
    [join(import.meta.dirname, '../peers', script)],
    {
      input: JSON.stringify(input),
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
      env: { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' },
    },
  );
  if (status === 0) return JSON.parse(stdout.trim().split('\n').at(-1));
  const reason = stderr?.trim().split('\n').at(-1) || error?.message;
  console.log(`\n${script} did not run (${reason}). docs/benchmarks.md says what to install.`);
  return undefined;
}
