// Brings a checkout up to date: dependencies, the addon, then the JavaScript.
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildAddon, requireBuildTools, root, runQuietly } from './build-addon.js';

const compiler = 'node_modules/typescript/bin/tsc';
const output = `prebuilds/${process.platform}-${process.arch}`;

requireBuildTools();
if (!existsSync(join(root, compiler))) {
  console.error('Installing dependencies...');
  runQuietly('npm', ['ci', '--ignore-scripts', '--include=dev'], {
    shell: process.platform === 'win32',
  });
}
if (!existsSync(join(root, output))) console.error('Compiling the addon, which takes a while...');
buildAddon({ folder: 'build/release', output });
rmSync(join(root, 'dist'), { recursive: true, force: true });
for (const project of ['.', 'src/server/page'])
  runQuietly(process.execPath, [compiler, '-p', project]);
for (const file of ['index.html', 'style.css'])
  cpSync(join(root, 'src/server/page', file), join(root, 'dist/server/page', file));
