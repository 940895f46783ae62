// Brings a checkout up to date: dependencies, the addon, then the JavaScript.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hostPlatform } from '../src/native/platform.ts';
import { buildAddon, listAddons, requireBuildTools } from './build-addon.js';
import { npm, root } from './programs.js';

requireBuildTools();
if (!existsSync(join(root, 'node_modules/rolldown'))) {
  console.error('Installing dependencies...');
  npm(['ci', '--ignore-scripts', '--include=dev']);
}
const output = `prebuilds/${hostPlatform()}`;
if (!existsSync(join(root, output))) console.error('Compiling the addon, which takes a while...');
buildAddon({ folder: 'build/release', output });
listAddons();
const { bundle } = await import('./bundle.js');
await bundle();
