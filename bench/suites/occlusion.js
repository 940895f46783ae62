// The paper's figure 3: the affine fit by correntropy and by least squares, on the same matches.
import { mkdir, writeFile } from 'node:fs/promises';
import * as shapefit from '../../dist/index.js';
import { plotComparison } from '../../dist/internals.js';
import { dataPath } from '../lib/data.js';
import { occlusionErrors } from '../lib/occlusion.js';
import { median, report } from '../lib/report.js';

// The first iteration weighs all matches alike.
const FITS = { correntropy: {}, 'least squares': { affineIterations: 1 } };

export async function run() {
  const rows = [['', 'within 0.05', 'within 0.03', 'median', 'worst']];
  await mkdir('out', { recursive: true });
  for (const [name, settings] of Object.entries(FITS)) {
    const options = { method: 'correntropy', ...settings };
    const errors = await occlusionErrors(shapefit, options);
    const within = (bound) => errors.filter((error) => error < bound).length;
    rows.push([
      name,
      within(0.05),
      within(0.03),
      median(errors).toFixed(3),
      Math.max(...errors).toFixed(3),
    ]);
    for (const figure of ['hand', 'dolphin']) {
      const read = (file) => shapefit.readShape(dataPath('occlusion', file), { name: file });
      const pair = [await read(`${figure}.png`), await read(`${figure}-00.png`)];
      const picture = plotComparison(...pair, await shapefit.compare(...pair, options));
      await writeFile(`out/occlusion-${figure}-${name.replace(' ', '-')}.svg`, picture);
    }
  }
  report('Affine error in 40 occluded scenes (pictures: out/occlusion-*.svg)', rows);
}
