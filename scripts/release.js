// npm run release [-- PLATFORM...]: cross-compiles the addon with Zig, and packs the tarball.
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildAddon, listAddons } from './build-addon.js';
import { bundle } from './bundle.js';
import { npm, requireTool, root } from './programs.js';

/** No system is newer than Node.js itself needs. */
const TARGETS = {
  'linux-x64': 'x86_64-linux-gnu.2.28',
  'linux-arm64': 'aarch64-linux-gnu.2.28',
  'linuxmusl-x64': 'x86_64-linux-musl',
  'linuxmusl-arm64': 'aarch64-linux-musl',
  'win32-x64': 'x86_64-windows-gnu',
  'win32-arm64': 'aarch64-windows-gnu',
  'darwin-x64': 'x86_64-macos.11.0',
  'darwin-arm64': 'aarch64-macos.11.0',
};

const platforms = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TARGETS);
if (!platforms.every((platform) => Object.hasOwn(TARGETS, platform))) {
  console.error(`Expected platforms among ${Object.keys(TARGETS).join(', ')}.`);
  process.exit(2);
}
requireTool('CMake 3.18 or later', 'cmake');
requireTool('Zig 0.15', 'zig');

// The package is put together apart, so that the checkout's own addon stays out of it.
const stage = join(root, 'build/package');
rmSync(stage, { recursive: true, force: true });
for (const platform of platforms) {
  console.error(`Compiling for ${platform}...`);
  const folder = `build/zig/${platform}`;
  const toolchain = join(root, 'cpp/cmake/zig.cmake');
  const defines = { CMAKE_TOOLCHAIN_FILE: toolchain, ZIG_TARGET: TARGETS[platform] };
  buildAddon({ folder, output: `${folder}/addon`, defines });
  for (const file of readdirSync(join(root, folder, 'addon')).filter((name) =>
    name.endsWith('.node'),
  ))
    cpSync(join(root, folder, 'addon', file), join(stage, 'prebuilds', platform, file));
}
listAddons(join(stage, 'prebuilds'));
await bundle();
for (const name of [
  'package.json',
  'dist',
  'docs',
  'README.md',
  'CHANGELOG.md',
  'LICENSE',
  'NOTICE.md',
])
  cpSync(join(root, name), join(stage, name), { recursive: true });
npm(['pkg', 'delete', 'scripts', 'devDependencies', 'binary'], { cwd: stage });
console.log(npm(['pack', '--silent', `--pack-destination=${root}`], { cwd: stage }).trim());
