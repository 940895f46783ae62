// Runs the manual's samples, and follows its links.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { mapped, surface, turn } from '../../bench/lib/surface.js';
import { PointSet } from '../../dist/index.js';
import { pointsAs } from '../../dist/internals.js';
import { specimens } from '../support/figures.js';
import { asSvg, linkPackages } from '../support/samples.js';
import { root, runCommand, runNode, scratch } from '../support/scratch.js';

const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(root, page), 'utf8');
const found = (pattern) =>
  pages.flatMap((page) => Array.from(textOf(page).matchAll(pattern), ([, match]) => [page, match]));

const pictures = await Promise.all(
  specimens(6, 2).map(({ rings }) =>
    sharp(Buffer.from(asSvg(rings[0])))
      .png()
      .toBuffer(),
  ),
);
const ply = (points) => [...pointsAs('a.ply', PointSet.from(points), true)].join('');
const FILES = {
  'leaf.png': pictures[0],
  'oak.png': pictures[2],
  ...Object.fromEntries(
    pictures.map((picture, at) => [`leaves/kind ${at % 2}/${at}.png`, picture]),
  ),
  'scan-a.ply': ply(surface(3000, 1)),
  'scan-b.ply': ply(mapped(surface(3000, 2), turn)),
};

test.each(found(/^```js\n(.*?)^```/gms))('a program in %s runs', (_, code) => {
  const at = scratch(FILES);
  linkPackages(at, 'fastify');
  writeFileSync(at('sample.mjs'), code);
  expect(runNode(['sample.mjs'], { cwd: at() })).toMatchObject({ status: 0, stderr: '' });
});

test.each(found(/^npx shapefit (.*)/gm))('in %s, shapefit %s runs', (_, line) => {
  expect(runCommand(scratch(FILES), line)).toMatchObject({ status: 0, stderr: '' });
});

test('every link within the manual leads somewhere', () => {
  const broken = found(/\]\((?!https?:)(.*?)\)/g).filter(([page, link]) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    if (!existsSync(join(root, target))) return true;
    const slug = (heading) =>
      heading
        .toLowerCase()
        .replace(/^#+ |[^\w -]/g, '')
        .replaceAll(' ', '-');
    return (
      anchor &&
      !textOf(target)
        .match(/^#+ .*/gm)
        .map(slug)
        .includes(anchor)
    );
  });
  expect(broken).toEqual([]);
});
