import { execFileSync, spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');

/** Runs a program in the project's folder, and shows its output only if it fails. */
export function runQuietly(program, args, options = {}) {
  try {
    execFileSync(program, args, { cwd: root, stdio: 'pipe', maxBuffer: 2 ** 28, ...options });
  } catch (error) {
    console.error(`${error.stdout ?? ''}${error.stderr ?? error.message}`);
    process.exit(1);
  }
}

function requireTool(description, ...candidates) {
  if (candidates.some((name) => name && !spawnSync(name, ['--version']).error)) return;
  console.error(`shapefit needs ${description} to build, and none is on the PATH.`);
  process.exit(1);
}

export function requireBuildTools() {
  requireTool('CMake 3.18 or later', 'cmake');
  requireTool('a C++20 compiler (g++ or clang++)', process.env.CXX, 'c++', 'g++', 'clang++');
  requireTool('make or ninja', 'make', 'ninja');
}

/** Builds the addon's variants, or only `target`, into `output`. A second build is incremental. */
export function buildAddon({ folder, output, sanitize = '', target }) {
  runQuietly(process.execPath, [
    'node_modules/cmake-js/bin/cmake-js',
    'build',
    `--out=${folder}`,
    `--parallel=${Math.min(availableParallelism(), 8)}`,
    `--CDSHAPEFIT_OUTPUT=${join(root, output)}`,
    ...(sanitize ? [`--CDSHAPEFIT_SANITIZE=${sanitize}`] : []),
    ...(target ? [`--target=${target}`] : []),
  ]);
}
