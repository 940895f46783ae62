// Builds the addon with sanitizers, and runs the tests that exercise it. Linux and GCC only.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { buildAddon } from './build-addon.js';
import { root } from './programs.js';

// Each variant gets one build: the vector code is checked for memory, the plain code for races.
const BUILDS = {
  address: { sanitize: 'address,undefined', runtime: 'libasan.so', cpu: 'x86-64-v3' },
  thread: { sanitize: 'thread', runtime: 'libtsan.so', cpu: 'baseline' },
};

const name = process.argv[2];
const { sanitize, runtime, cpu } = BUILDS[name];
const folder = `build/${name}`;
buildAddon({ folder, output: folder, target: cpu, defines: { SHAPEFIT_SANITIZE: sanitize } });

const library = (file) =>
  execFileSync('g++', [`-print-file-name=${file}`], { encoding: 'utf8' }).trim();
// The runtime must load first, but only into the processes that run tests: see vitest.config.js.
const { status } = spawnSync(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', 'test/native'],
  {
    cwd: root,
    stdio: 'inherit',
    env: {
      ...process.env,
      SHAPEFIT_ADDON: join(root, folder, `${cpu}.node`),
      SHAPEFIT_TEST_PRELOAD: `${library(runtime)}:${library('libstdc++.so')}`,
      // Node.js itself is not instrumented, and frees little at exit.
      ASAN_OPTIONS: 'detect_leaks=0',
      TSAN_OPTIONS: 'halt_on_error=1:ignore_noninstrumented_modules=1',
    },
  },
);
process.exitCode = status ?? 1;
