import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import Fastify from 'fastify';
import { expect, onTestFinished, test } from 'vitest';
import { compare, distanceMatrix, register, ShapeIndex } from '../../dist/index.js';
import plugin from '../../dist/server/index.js';
import { blob, LETTER_F, posed, specimen, specimens, TRIANGLE } from '../support/figures.js';
import { asCsv, scratch } from '../support/scratch.js';
import { served } from '../support/server.js';

const plain = (value) =>
  JSON.parse(JSON.stringify(value, (_, part) => (ArrayBuffer.isView(part) ? [...part] : part)));
const PAIR = { query: LETTER_F, template: TRIANGLE };

function form(...fields) {
  const data = new FormData();
  for (const [name, value] of fields) data.append(name, value);
  return data;
}
const file = (points) => new Blob([asCsv(points)]);

test("the answers are the library's, from JSON and from files", async () => {
  const { post } = await served();
  const match = plain(await compare(LETTER_F, TRIANGLE, { method: 'combined', mirror: false }));
  expect((await post('/v1/compare', { ...PAIR, method: 'combined', mirror: false })).body).toEqual(
    match,
  );
  const mixed = form(
    ['query', file(LETTER_F)],
    ['template', JSON.stringify(TRIANGLE)],
    ['method', 'combined'],
    ['mirror', 'false'],
  );
  expect((await post('/v1/compare', mixed)).body).toEqual(match);

  const matrix = plain(await distanceMatrix([LETTER_F, TRIANGLE], { against: [blob(1)] }));
  expect(
    (
      await post(
        '/v1/matrix',
        form(['queries', file(LETTER_F)], ['queries', file(TRIANGLE)], ['against', file(blob(1))]),
      )
    ).body,
  ).toEqual(matrix);
  const queries = specimens(150);
  expect((await post('/v1/matrix', { queries })).body).toEqual(
    plain(await distanceMatrix(queries)),
  );

  const [moving, fixed] = [blob(1), posed(blob(1), { angle: 2 })];
  const fit = await register(moving, fixed);
  expect(
    (await post('/v1/register', form(['moving', file(moving)], ['fixed', file(fixed)]))).body,
  ).toEqual(plain(fit));
  expect((await post('/v1/apply', { transform: fit.transform, points: TRIANGLE })).body).toEqual(
    fit.transform.apply(TRIANGLE).toArray(),
  );
});

test.each([
  [{ query: LETTER_F }, 400, 'INVALID_ARGUMENT', /template/],
  [{ ...PAIR, query: 'package.json' }, 400, 'INVALID_ARGUMENT', /query must be/],
  [{ ...PAIR, query: { bytes: 'package.json' } }, 400, 'INVALID_POINTS', /query/],
  [{ ...PAIR, query: [[1, 2]] }, 400, 'DEGENERATE', /one point/],
  [{ ...PAIR, method: 'best' }, 400, 'INVALID_OPTION', /fused/],
  [{ ...PAIR, mirror: null }, 400, 'INVALID_OPTION', /mirror/],
  [{ ...PAIR, limits: {} }, 400, 'INVALID_OPTION', /no option limits/],
  [{ ...PAIR, query: blob(1, 5000) }, 413, 'LIMIT_EXCEEDED', /over 100000 bytes/],
  [undefined, 400, 'INVALID_ARGUMENT', /body/],
  [
    form(['query', new Blob(['x,y\n1,2\n3,oops\n4,4'])], ['template', file(TRIANGLE)]),
    400,
    'MALFORMED_FILE',
    /query: line 3/,
  ],
  [
    form(['query', new Blob(['file,label\na.png,x'])], ['template', file(TRIANGLE)]),
    400,
    'INVALID_ARGUMENT',
    /list of files/,
  ],
])('bad request %# gets its status, code and cause', async (body, status, code, message) => {
  const { post } = await served({ maxBody: 100_000 });
  expect(await post('/v1/compare', body)).toMatchObject({
    status,
    body: { code, message: expect.stringMatching(message) },
  });
});

test('an index is filled, searched and pruned, under any names', async () => {
  const path = scratch()('ix');
  const { post, send } = await served({ index: path });
  const name = `a/b c%#?é${'x'.repeat(300)}`;
  const url = `/v1/shapes/${encodeURIComponent(name)}`;
  expect((await send('PUT', url, TRIANGLE)).body).toMatchObject({ added: 1 });
  expect((await send('PUT', url, specimen(1))).body).toMatchObject({ replaced: 1 });
  await send('PUT', '/v1/shapes/f', form(['shape', file(LETTER_F)], ['label', '7']));
  expect((await send('GET', url)).body).toEqual({ ...specimen(1), name });

  const index = await ShapeIndex.open(path);
  onTestFinished(() => index.close());
  expect((await post('/v1/search', { query: specimen(6), k: 2 })).body).toEqual(
    await index.search(specimen(6)),
  );
  expect((await post('/v1/classify', { shape: LETTER_F })).body).toMatchObject({
    label: '7',
    distance: 0,
  });
  expect([(await send('DELETE', url)).status, (await send('DELETE', url)).status]).toEqual([
    200, 404,
  ]);
  expect((await send('GET', '/v1/shapes')).body).toEqual({ size: 1 });
});

test('it describes and counts its own routes', async () => {
  const { post, send } = await served({ index: scratch()('ix') });
  await post('/v1/compare', PAIR);
  const { paths } = (await send('GET', '/openapi.json')).body;
  expect(paths['/v1/compare'].post.requestBody.content['application/json'].schema.required).toEqual(
    ['query', 'template'],
  );
  expect(paths['/v1/shapes/{name}'].put.parameters).toMatchObject([{ name: 'name', in: 'path' }]);
  expect((await send('GET', '/metrics')).body).toContain(
    '_count{method="POST",route="/v1/compare",status="200"} 1',
  );
  expect(await send('GET', '/v2')).toMatchObject({ status: 404, body: { code: 'NOT_FOUND' } });
});

test("as a plugin it works under a prefix, and leaves the app's own routes alone", async () => {
  const app = Fastify();
  onTestFinished(() => app.close());
  await app.register(plugin, { prefix: '/shapes' });
  app.post('/echo', async ({ body }) => body);
  expect(
    (await app.inject({ method: 'POST', url: '/shapes/v1/compare', body: PAIR })).json(),
  ).toEqual(plain(await compare(LETTER_F, TRIANGLE)));
  expect((await app.inject('/shapes')).headers.location).toBe('./shapes/');
  const headers = { 'content-type': 'text/plain', host: 'app.example' };
  expect((await app.inject({ method: 'POST', url: '/echo', body: 'hi', headers })).body).toBe('hi');
  expect(
    (await app.inject({ method: 'POST', url: '/shapes/v1/compare', body: 'hi', headers }))
      .statusCode,
  ).toBe(403);
});

test('a chunked body that is too large, or of the wrong type, is refused and does no harm', async () => {
  const { url, send } = await served({ maxBody: 100_000 });
  for (const [type, status] of [
    ['application/json', 413],
    ['image/png', 415],
  ]) {
    const request = httpRequest(`${url}/v1/read`, {
      method: 'POST',
      headers: { 'content-type': type },
    });
    request.on('error', () => {});
    for (let chunk = 0; chunk < 50; chunk++) request.write(Buffer.alloc(60_000));
    const [response] = await once(request.end(), 'response');
    expect(response.resume().statusCode).toBe(status);
  }
  expect((await send('GET', '/healthz')).status).toBe(200);
});

test('a transform may be uploaded, and an option in the wrong place is refused', async () => {
  const { post, send } = await served({ index: scratch()('a.ix') });
  const form = new FormData();
  form.set('transform', new Blob(['[[2,0,0],[0,2,0],[0,0,1]]']));
  form.set('points', '[[1,2]]');
  expect((await post('/v1/apply', form)).body).toEqual([[2, 4]]);
  expect((await post('/v1/search?k=2', { query: LETTER_F })).status).toBe(400);
  expect((await send('PUT', '/v1/shapes/a', { rings: [LETTER_F], lable: 'x' })).status).toBe(400);
});
