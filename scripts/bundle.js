// Makes dist/. Node.js takes five times as long to load the modules one by one.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { root, runQuietly } from './programs.js';

const source = (path) => join(root, 'src', path);
const ENTRIES = ['index', 'cli/main', 'server/index', 'queue/index', 'internals'];

/** The web page's files as a module, so that they survive the bundling of a user's server. */
async function pageModule() {
  const { output } = await build({ input: source('server/page/main.ts'), write: false });
  const text = (name) => readFileSync(source(`server/page/${name}`), 'utf8');
  const page = { html: text('index.html'), css: text('style.css'), script: output[0].code };
  return `export default ${JSON.stringify(page)};`;
}

export async function bundle() {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  await build({
    cwd: root,
    input: Object.fromEntries(ENTRIES.map((name) => [name, source(`${name}.ts`)])),
    platform: 'node',
    external: /^(#prebuilds|[@a-z][^:]+)$/,
    preserveEntrySignatures: 'exports-only',
    plugins: [
      {
        name: 'page',
        resolveId: (id) => (id === '#page' ? id : null),
        load: (id) => (id === '#page' ? pageModule() : null),
      },
    ],
    output: {
      dir: 'dist',
      chunkFileNames: 'chunks/[name].js',
      comments: false,
      minifyInternalExports: false,
      codeSplitting: { groups: [{ name: 'library', test: (id) => id === source('index.ts') }] },
    },
  });
  runQuietly(process.execPath, ['node_modules/typescript/bin/tsc']);
}
