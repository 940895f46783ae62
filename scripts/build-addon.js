import { readdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { requireTool, root, runQuietly } from './programs.js';

export function requireBuildTools() {
  requireTool('CMake 3.18 or later', 'cmake');
  if (process.platform === 'win32') return; // cmake-js looks for Visual Studio
  requireTool('a C++20 compiler (g++ or clang++)', process.env.CXX, 'c++', 'g++', 'clang++');
  requireTool('make or ninja', 'make', 'ninja');
}

/** Builds the addon's variants, or only `target`, into `output`. A second build is incremental. */
export function buildAddon({ folder, output, target, defines = {} }) {
  runQuietly(process.execPath, [
    'node_modules/cmake-js/bin/cmake-js',
    'build',
    `--out=${folder}`,
    `--parallel=${Math.min(availableParallelism(), 8)}`,
    ...Object.entries({ SHAPEFIT_OUTPUT: join(root, output), ...defines }).map(
      ([name, value]) => `--CD${name}=${value}`,
    ),
    ...(process.platform === 'win32' ? ['--toolset=ClangCL'] : []), // for its vector types
    ...(target ? [`--target=${target}`] : []),
  ]);
}

/** Writes the module that loads the addon files in `folder`, by paths that bundlers can follow. */
export function listAddons(folder = join(root, 'prebuilds')) {
  const lines = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.node'))
    .map((file) => file.replace('\\', '/'))
    .sort()
    .map((file) => `  '${file.replace('.node', '')}': () => require('./${file}'),\n`);
  writeFileSync(join(folder, 'index.cjs'), `module.exports = {\n${lines.join('')}};\n`);
}
