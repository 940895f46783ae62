// The packed package, away from the checkout: alone, bundled, and as Electron holds it.
import { execFileSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createPackageWithOptions, extractAll } from '@electron/asar';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import webpack from 'webpack';
import { LETTER_F } from '../support/figures.js';
import { asCsv, root, runNode, scratch } from '../support/scratch.js';

const WORKS = { status: 0, stdout: 'shapefit works\n', stderr: '' };
const manifest = JSON.parse(readFileSync(join(root, 'package.json')));
let packed;

beforeAll(() => {
  packed = mkdtempSync(join(tmpdir(), 'shapefit-'));
  // Packing the checkout itself would rebuild it under the other tests.
  for (const name of readdirSync(root).filter(
    (name) => !/^(node_modules|build|out|\.git)$|\.tgz$/.test(name),
  ))
    cpSync(join(root, name), join(packed, name), { recursive: true });
  writeFileSync(join(packed, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const name = execFileSync('npm', ['pack', '--silent'], { cwd: packed, encoding: 'utf8' }).trim();
  renameSync(join(packed, name), join(packed, 'shapefit.tgz'));
}, 60_000);
afterAll(() => rmSync(packed, { recursive: true }));

/** An app with the package unpacked in it, and only these of its dependencies. */
function app(dependencies = []) {
  const at = scratch({ 'main.mjs': readFileSync(join(import.meta.dirname, 'main-job.mjs')) });
  mkdirSync(at('node_modules/shapefit'), { recursive: true });
  execFileSync('tar', ['xf', join(packed, 'shapefit.tgz'), '--strip-components=1'], {
    cwd: at('node_modules/shapefit'),
  });
  for (const name of new Set(dependencies.map((name) => name.split('/')[0])))
    symlinkSync(join(root, 'node_modules', name), at(`node_modules/${name}`));
  return at;
}
const wholeApp = () => app(Object.keys(manifest.dependencies));
const COMPARE = `compare(${JSON.stringify(LETTER_F)}, ${JSON.stringify(LETTER_F)}).then(({ distance }) => console.log(distance), (error) => console.log(error.code, error.message))`;
const required = (at) => runNode(['-e', `require('shapefit').${COMPARE}`], { cwd: at() });

test('it holds only what users need, and publint and attw pass', () => {
  const tarball = join(packed, 'shapefit.tgz');
  const files = execFileSync('tar', ['tf', tarball], { encoding: 'utf8' }).trim().split('\n');
  const needed =
    /^package\/(dist\/(?!.*internals).*\.(js|d\.ts)|prebuilds\/.*\.(node|cjs)|(docs\/)?\w+\.md|LICENSE|package\.json)$/;
  expect(files.filter((file) => !needed.test(file))).toEqual([]);
  expect(files).toContain('package/NOTICE.md');
  for (const [tool, ...args] of [
    ['publint', '--strict', tarball],
    ['attw', '--profile=esm-only', tarball],
  ]) {
    const { status, stdout } = runNode([join(root, 'node_modules/.bin', tool), ...args]);
    expect(status, stdout).toBe(0);
  }
});

test('it runs by import and as a command, and by require with none of its dependencies there', () => {
  expect(required(app())).toMatchObject({ stdout: '0\n', stderr: '' });
  const at = wholeApp();
  expect(runNode([at('main.mjs'), '--all'])).toMatchObject(WORKS);
  writeFileSync(at('f.csv'), asCsv(LETTER_F));
  const command = at(`node_modules/shapefit/${manifest.bin.shapefit}`);
  expect(runNode([command, 'compare', at('f.csv'), at('f.csv')]).stdout).toMatch(
    /^distance +0.0000/,
  );
});

test('workers that use an index can be terminated, and the next one writes to it', () => {
  const at = wholeApp();
  cpSync(join(import.meta.dirname, 'worker-job.mjs'), at('workers.mjs'));
  expect(runNode([at('workers.mjs')])).toMatchObject(WORKS);
});

test("its types hold in a strict project without Node.js's own", () => {
  const at = app();
  writeFileSync(
    at('use.mts'),
    "import { ShapeIndex } from 'shapefit'; await using index = await ShapeIndex.open(); index.size;",
  );
  const flags = '--noEmit --strict --module nodenext --target esnext use.mts'.split(' ');
  const { status, stdout } = runNode([join(root, 'node_modules/.bin/tsc'), ...flags], {
    cwd: at(),
  });
  expect(status, stdout).toBe(0);
});

test('one line says that sharp is missing', () => {
  const script = `require('shapefit').readShape(Buffer.from('GIF89a'.padEnd(50))).catch((error) => console.log(error.code, error.message))`;
  expect(runNode(['-e', script], { cwd: app()() }).stdout).toMatch(
    /^ADDON_UNAVAILABLE the package sharp, .* did not load .*\n$/,
  );
});

test('one line says which addon is missing, or why it does not load', () => {
  const at = app();
  const elsewhere = `Object.defineProperty(process, 'arch', { value: 'riscv64' }); require('shapefit').${COMPARE}`;
  expect(runNode(['-e', elsewhere], { cwd: at() }).stdout).toMatch(
    /^ADDON_UNAVAILABLE there is no addon \w+-riscv64.*compiler\n$/,
  );
  const prebuilds = at('node_modules/shapefit/prebuilds');
  for (const file of readdirSync(prebuilds, { recursive: true }).filter((name) =>
    name.endsWith('.node'),
  )) {
    const bytes = readFileSync(join(prebuilds, file), 'latin1');
    writeFileSync(join(prebuilds, file), bytes.replace('libm.so.6', 'libm.so.9'), 'latin1');
  }
  if (process.platform === 'linux')
    expect(required(at).stdout).toMatch(
      /^ADDON_UNAVAILABLE .*did not load \(libm.so.9: cannot open.*\n$/,
    );
});

const ESBUILD = {
  bundle: true,
  platform: 'node',
  loader: { '.node': 'copy' },
  external: ['sharp'],
};
const REQUIRE =
  "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);";

test.each([
  ['cjs', 'main.cjs', {}],
  ['esm', 'main.mjs', { js: REQUIRE }],
])('bundled by esbuild as %s, it runs with no node_modules', async (format, name, banner) => {
  const outfile = scratch()(name);
  const { warnings } = await build({
    ...ESBUILD,
    entryPoints: [wholeApp()('main.mjs')],
    outfile,
    format,
    banner,
  });
  expect(warnings).toEqual([]);
  expect(runNode([outfile])).toMatchObject(WORKS);
});

test('bundled by webpack, it runs with no node_modules', async () => {
  const out = scratch();
  const stats = await promisify(webpack)({
    mode: 'production',
    optimization: { minimize: false },
    target: 'node',
    entry: wholeApp()('main.mjs'),
    output: { path: out() },
    externals: ['sharp'],
    externalsType: 'commonjs',
    node: { __dirname: false },
    module: { rules: [{ test: /\.node$/, loader: join(root, 'node_modules/node-loader') }] },
  });
  expect(stats.toString('errors-warnings')).toBe('webpack compiled successfully');
  expect(runNode([out('main.js')])).toMatchObject(WORKS);
});

test('from an asar archive, the addon is opened only in the way that Electron redirects', async () => {
  const at = scratch();
  await createPackageWithOptions(app()(), at('app.asar'), { unpack: '*.node' });
  // A folder stands for the archive, whose addon files the system cannot open.
  extractAll(at('app.asar'), at('inside'));
  rmSync(at('app.asar'));
  renameSync(at('inside'), at('app.asar'));
  for (const file of readdirSync(at('app.asar'), { recursive: true }).filter((name) =>
    name.endsWith('.node'),
  ))
    writeFileSync(at(`app.asar/${file}`), '');
  const redirect = `const { dlopen } = process; process.dlopen = (module, file) => dlopen(module, file.replace('.asar', '.asar.unpacked'));`;
  const run = (before) =>
    runNode(['-e', `${before} require('shapefit').${COMPARE}`], { cwd: at('app.asar') }).stdout;
  expect(run('')).toMatch(/did not load/);
  expect(run(redirect)).toBe('0\n');
});
