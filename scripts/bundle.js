// Makes dist/. Node.js takes five times as long to load the modules one by one.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { root, runQuietly } from './programs.js';

const source = (path) => join(root, 'src', path);
const ENTRIES = ['index', 'cli/main', 'server/index', 'queue/index', 'internals'];

const text = (path) => readFileSync(source(path), 'utf8');
const script = async (path) => (await build({ input: source(path), write: false })).output[0].code;

/** Files that become modules, so that they survive the bundling of a user's program. */
const INLINED = {
  '#page': async () => ({
    html: text('server/page/index.html'),
    css: text('server/page/style.css'),
    script: await script('server/page/main.ts'),
  }),
  '#sqlite-thread': () => script('collection/sqlite/thread.ts'),
};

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
        name: 'inlined',
        resolveId: (id) => (id in INLINED ? id : null),
        load: async (id) =>
          id in INLINED ? `export default ${JSON.stringify(await INLINED[id]())};` : null,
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
