import { once } from 'node:events';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { readShape, readShapes } from '../../dist/index.js';
import { boxOf, greatestGap } from '../support/figures.js';
import { twoTone } from '../support/pictures.js';
import { expectRefusal, scratch } from '../support/scratch.js';
import { SHAPE_FILES, svg } from '../support/shape-files.js';

const NESTED = 'd="M10 10h80v80h-80zM30 30h40v40h-40z"';
const RECT = '<rect x="10" y="20" width="30" height="50"/>';

test.each([
  ['a basic shape', svg(RECT), 1, [10, 20, 40, 70]],
  [
    'a white card under it',
    svg(`<rect x="4" y="7" width="70" height="80" fill="#fff"/>${RECT}`),
    1,
    [10, 20, 40, 70],
  ],
  ['no page', svg('<circle cx="-500" cy="9" r="40"/>', ''), 1, [-540, -31, -460, 49]],
  ['a page in millimetres', svg(RECT, 'width="210mm" height="297mm"'), 1, [10, 20, 40, 70]],
  ['a shape that fills its page', svg('<rect width="100%" height="100%"/>'), 1, [0, 0, 100, 100]],
  [
    'a white page under it',
    svg(`<rect width="100" height="100" fill="white"/>${RECT}`),
    1,
    [10, 20, 40, 70],
  ],
  [
    'transforms',
    svg(`<g transform="translate(90 0)"><g transform="rotate(90)">${RECT}</g></g>`),
    1,
    [20, 10, 70, 40],
  ],
  ['the nonzero rule', svg(`<path ${NESTED}/>`), 1, [10, 10, 90, 90]],
  ['the even-odd rule', svg(`<path fill-rule="evenodd" ${NESTED}/>`), 2, [10, 10, 90, 90]],
  [
    'shapes that overlap',
    svg(`${RECT}<circle cx="40" cy="45" r="20" fill="red"/>`),
    1,
    [10, 20, 60, 70],
  ],
  [
    'a thick stroke',
    svg('<path d="M20 50h60" stroke="blue" stroke-width="20"/>'),
    1,
    [20, 40, 80, 60],
  ],
  ['a thin closed stroke', svg(`<g fill="none" stroke="black">${RECT}</g>`), 1, [10, 20, 40, 70]],
  [
    'a use of a definition',
    svg(`<defs><g id="a">${RECT}</g></defs><use xlink:href="#a" x="5"/>`),
    1,
    [15, 20, 45, 70],
  ],
])('%s', async (_, text, rings, box) => {
  const shape = await readShape(Buffer.from(text));
  expect(shape).toMatchObject({ closed: true, frame: 'image', rings: { length: rings } });
  expect(greatestGap([boxOf(shape)], [box])).toBeLessThan(0.2);
});

test('a thin open stroke is a pen stroke', async () => {
  const shape = await readShape(Buffer.from(SHAPE_FILES['lines.svg']));
  expect(shape.closed).toBe(false);
  expect(boxOf(shape)).toEqual([5, 0, 45, 60]);
});

test('a sheet splits into its objects', async () => {
  expect(
    await readShapes(Buffer.from(svg(`${RECT}<circle cx="70" cy="45" r="9"/>`)), { split: true }),
  ).toHaveLength(2);
});

test('a cut or empty drawing is refused', async () => {
  await expectRefusal(
    () => readShape(Buffer.from(svg(RECT + RECT).slice(0, -20))),
    'MALFORMED_FILE',
    /cut short/,
  );
  await expectRefusal(() => readShape(Buffer.from(svg(''))), 'DEGENERATE', /blank/);
});

test('no other file or address is read', async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(`${requests++}`)).listen(
    0,
    '127.0.0.1',
  );
  await once(server, 'listening');
  onTestFinished(() => server.close());
  const other = '<rect xmlns="http://www.w3.org/2000/svg" width="99" height="99"/>';
  const at = scratch({
    'other.png': await twoTone([0], [99]).png().toBuffer(),
    'other.xml': other,
  });
  const bases = ['', pathToFileURL(at('/')).href, `http://127.0.0.1:${server.address().port}/`];
  const references = bases.map(
    (base) =>
      `<image xlink:href="${base}other.png" width="99" height="99"/><include xmlns="http://www.w3.org/2001/XInclude" href="${base}other.xml"><fallback/></include>`,
  );
  const path = scratch({ 'a.svg': svg(RECT + references.join('')) })('a.svg');
  expect(greatestGap([boxOf(await readShape(path))], [[10, 20, 40, 70]])).toBeLessThan(0.2);
  const entity = Buffer.from(
    `<!DOCTYPE svg [<!ENTITY e SYSTEM "${bases[1]}other.xml">]>${svg(`${RECT}&e;`)}`,
  );
  await expectRefusal(() => readShape(entity), 'MALFORMED_FILE', /./);
  expect(requests).toBe(0);
});

test.each([
  [
    'on a white sheet',
    '<rect width="100%" height="100%" fill="white"/><path d="M9 9H80V60" fill="none" stroke="red"/>',
  ],
  [
    'in a copy',
    '<defs><path id="a" d="M4 9H75V60"/></defs><use href="#a" x="5" fill="none" stroke="red"/>',
  ],
  [
    'styled through its group',
    '<style>g path{fill:none;stroke:red}</style><g><path d="M9 9H80V60"/></g>',
  ],
])('a thin line %s is a stroke', async (_, body) => {
  const shape = await readShape(Buffer.from(svg(body)));
  expect([shape.closed, shape.rings[0].data]).toEqual([
    false,
    Float64Array.of(9, 9, 80, 9, 80, 60),
  ]);
});
