// Who is let in, how much, and how it ends.
import { once } from 'node:events';
import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../dist/server/index.js';
import { LETTER_F, specimens, TRIANGLE } from '../support/figures.js';
import { startCommand } from '../support/processes.js';
import { expectRefusal, scratch } from '../support/scratch.js';
import { clientOf, served } from '../support/server.js';

const PAIR = { query: LETTER_F, template: TRIANGLE };
const HUGE = { queries: specimens(2000), method: 'combined' };
const soon = (read) => expect.poll(read, { timeout: 20_000 });

/** Unlike fetch, this can set any header, and send a body in pieces. */
function rawRequest(url, method, headers) {
  const sent = request(url, {
    method,
    headers: { 'content-type': 'application/json', ...headers },
  });
  onTestFinished(() => sent.on('error', () => {}).destroy());
  return Object.assign(sent, {
    status: once(sent, 'response').then(
      ([response]) => response.resume().statusCode,
      () => 0,
    ),
  });
}

test.each([
  [{ origin: 'http://other.example' }],
  [{ origin: 'http://localhost:1' }],
  [{ origin: 'null' }],
  [{ 'sec-fetch-site': 'cross-site' }],
  [{ host: 'rebound.example' }],
  [{ host: '127.0.0.1.example' }],
])("with %o, another site's page can neither read nor change the index", async (headers) => {
  const { url, send } = await served({ index: scratch()('ix') });
  await send('PUT', '/v1/shapes/f', LETTER_F, { headers: { origin: url } });
  for (const method of ['GET', 'DELETE'])
    expect(await rawRequest(`${url}/v1/shapes/f`, method, headers).end().status).toBe(403);
  expect((await send('GET', '/v1/shapes/f')).status).toBe(200);
});

test('another address needs a token, which then guards every route under /v1', async () => {
  await expectRefusal(() => serve({ host: '0.0.0.0', port: 0 }), 'INVALID_OPTION', /token/);
  await expectRefusal(() => serve({ token: '', port: 0 }), 'INVALID_OPTION', /token/);
  const { send, post } = await served({ token: 'secret', index: scratch()('ix') });
  const routes = Object.entries((await send('GET', '/openapi.json')).body.paths).filter(([path]) =>
    path.startsWith('/v1'),
  );
  expect(routes.length).toBeGreaterThan(7);
  for (const [path, methods] of routes) {
    for (const method of Object.keys(methods)) {
      expect(
        (
          await send(method.toUpperCase(), path, undefined, {
            headers: { authorization: 'Bearer secre' },
          })
        ).status,
      ).toBe(401);
    }
  }
  expect(
    (await post('/v1/compare', PAIR, { headers: { authorization: 'Bearer secret' } })).status,
  ).toBe(200);
});

test('small requests pass huge ones, overload gets 503, and a client that leaves frees its place', async () => {
  const { post, send, held } = await served({ maxRequests: 6 });
  const controller = new AbortController();
  const { signal } = controller;
  const huge = () => post('/v1/matrix', HUGE, { signal }).catch(() => 'left');
  const sent = Array.from({ length: 5 }, huge);
  await soon(held).toBe(5);
  expect((await post('/v1/compare', PAIR)).status).toBe(200);
  sent.push(huge());
  await soon(held).toBe(6);
  const refused = await post('/v1/compare', PAIR);
  expect([refused.status, refused.body.code, refused.headers.get('retry-after')]).toEqual([
    503,
    'OVERLOADED',
    '1',
  ]);
  expect((await send('GET', '/healthz')).status).toBe(200);
  controller.abort();
  expect(await Promise.all(sent)).toEqual(Array(6).fill('left'));
  await soon(held).toBe(0);
  // This waits in the same lane, and so would take many minutes if the others still ran.
  expect((await post('/v1/matrix', { queries: specimens(60) })).status).toBe(200);
});

test('large bodies share a budget, with a stated length or without', async () => {
  const { url, post, held } = await served({ maxBody: 2e6 });
  const begin = (headers) => rawRequest(`${url}/v1/compare`, 'POST', headers);
  for (const _ of [0, 1]) begin({ 'content-length': 2e6 }).write('{');
  await soon(held).toBe(2);
  const [stated, chunked] = [begin({ 'content-length': 2e6 }), begin()];
  stated.write('{');
  chunked.write(' '.repeat(1e6));
  expect([await stated.status, await chunked.status]).toEqual([503, 503]);
  expect((await post('/v1/compare', PAIR)).status).toBe(200);
});

test('SIGTERM finishes what was accepted, and the log is JSON', async () => {
  const server = startCommand('serve --port 0');
  const { url, held, send } = clientOf((await server.said(/listening on (\S+)\n/))[1]);
  const body = JSON.stringify(PAIR);
  const accepted = rawRequest(`${url}/v1/compare`, 'POST', { 'content-length': body.length });
  accepted.write(body.slice(0, 9));
  await soon(held).toBe(1);
  const ended = server.stop('SIGTERM');
  await soon(async () => (await send('GET', '/healthz')).status).toBe(503);
  expect((await send('POST', '/v1/compare', PAIR)).status).toBe(503);
  expect(await accepted.end(body.slice(9)).status).toBe(200);
  const { status, stderr } = await ended;
  expect(status).toBe(0);
  expect(stderr.trim().split('\n').map(JSON.parse)).toContainEqual(
    expect.objectContaining({ url: '/v1/compare', status: 200 }),
  );
});
