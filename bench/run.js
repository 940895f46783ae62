// npm run bench [-- SUITE...] [--quick]
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { dataPath, hasData } from './lib/data.js';

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' } },
  allowPositionals: true,
});
const suites = readdirSync(join(import.meta.dirname, 'suites')).map((file) =>
  basename(file, '.js'),
);
const unknown = positionals.find((name) => !suites.includes(name));
if (unknown || !hasData) {
  console.error(
    unknown
      ? `There is no suite ${unknown}. Choose from: ${suites.join(', ')}.`
      : `The benchmark data is not in ${dataPath()}. Set SHAPEFIT_DATA; see docs/benchmarks.md.`,
  );
  process.exit(1);
}

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node.js ${process.versions.node}`);
for (const name of positionals.length ? positionals : suites) {
  const { run } = await import(`./suites/${name}.js`);
  await run(values);
}
