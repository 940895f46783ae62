import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { mapped, surface, turn } from '../../bench/lib/surface.js';
import { blob, LETTER_F, polygon, posed, specimens } from '../support/figures.js';
import { asSvg, asXyz } from '../support/samples.js';
import { asCsv, root, runNode, scratch } from '../support/scratch.js';

function example(name, files, ...args) {
  const { stdout, stderr } = runNode([join(root, 'examples', name), ...args], {
    cwd: scratch(files)(),
  });
  expect(stderr).toBe('');
  return stdout;
}

const asPng = (svg, width) => sharp(Buffer.from(svg)).resize(width).png().toBuffer();

test('duplicate icons', async () => {
  const files = {
    'icons/a.svg': asSvg(blob(1)),
    'icons/b.svg': asSvg(blob(2)),
    'icons/c.png': await asPng(asSvg(blob(1), 'fill="teal"'), 96),
    'icons/d.svg': asSvg(blob(3)),
    'icons/turned.svg': asSvg(posed(blob(3), { angle: Math.PI })),
  };
  expect(example('duplicate-icons.js', files, 'icons')).toMatch(/^0.0\d\d {2}a.svg {2}c.png\n$/);
});

test('a part against its drawing', async () => {
  const photo = (points) => asPng(asSvg(posed(points, { angle: 0.7 }), '', '-7 -2 12 12'), 600);
  const files = {
    'drawing.svg': asSvg(LETTER_F, '', '-1 -1 9 9').replace(/width.*?viewBox/, 'viewBox'),
    'good.png': await photo(LETTER_F),
    'short.png': await photo(polygon('0,0 1,0 1,3 2.6,3 2.6,4 1,4 1,6 4,6 4,7 0,7')),
    'large.png': await photo(LETTER_F.map(([x, y]) => [1.1 * x, 1.1 * y])),
  };
  const check = (file) => example('check-part.js', files, file, '0.02', 'drawing.svg', '0.1');
  expect(check('good.png')).toMatch(/^passes/);
  expect(check('short.png')).toMatch(/^fails.* 0.(3[5-9]|4[0-5])\n/);
  expect(check('large.png')).toMatch(/^fails/);
});

test('identifying specimens', () => {
  const all = specimens(12);
  const files = {
    'known.json': JSON.stringify(all.slice(0, 10)),
    'found/a.csv': asCsv(all[11].rings[0]),
    'found/b.csv': asCsv(LETTER_F),
  };
  expect(example('identify-specimens.js', files, 'known.json', 'found')).toMatch(
    /^a.csv: kind 1 .*\nb.csv: unknown/,
  );
});

test('aligning two scans', () => {
  const files = {
    'a.xyz': asXyz(surface(8000, 1, ([x]) => x < 0.7)),
    'b.xyz': asXyz(
      mapped(
        surface(9000, 2, ([x]) => x > -0.4),
        turn,
      ),
    ),
  };
  const { converged, matrix } = JSON.parse(example('align-scans.js', files, 'a.xyz', 'b.xyz'));
  expect(converged).toBe(true);
  for (const [axis, shift] of turn([0, 0, 0]).entries())
    expect(matrix[axis][3]).toBeCloseTo(shift, 1);
});
