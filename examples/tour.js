// What `npm start` runs: draws sample shapes into out/, and runs the commands on them.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { drawFigures } from './figures.js';

const root = join(import.meta.dirname, '..');

function shapefit(line) {
  console.log(`\n$ npx shapefit ${line}`);
  const args = ['dist/cli/main.js', ...line.split(' ')];
  execFileSync(process.execPath, args, { cwd: root, stdio: 'inherit' });
}

await drawFigures(join(root, 'out/shapes'), 6);
shapefit('compare out/shapes/hand/hand-0.png out/shapes/hand/hand-1.png --plot out/compare.png');
shapefit('evaluate out/shapes');
console.log('\nThe picture of the first result is out/compare.png.');
