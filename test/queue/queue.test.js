import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { freePort, redisArguments } from '../../bench/lib/processes.js';
import * as local from '../../dist/index.js';
import * as queued from '../../dist/queue/index.js';
import { specimen, specimens } from '../support/figures.js';
import { isInstalled, start, startCommand } from '../support/processes.js';
import { expectRefusal, root, runCommand, scratch } from '../support/scratch.js';

const soon = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });

async function startRedis(port) {
  port ??= await freePort();
  const server = start('redis-server', redisArguments(port));
  await server.said(/Ready to accept/);
  const queue = `redis://127.0.0.1:${port}`;
  const redis = new Redis(queue).on('error', () => {});
  onTestFinished(() => redis.disconnect());
  return { ...server, port, queue, redis };
}

async function withWorkers(count) {
  const server = await startRedis();
  for (let started = 0; started < count; started++) {
    const worker = await queued.startWorker({ queue: server.queue, threads: 1 });
    onTestFinished(() => worker.close());
  }
  return server;
}

/** A copy of the package with only some of its dependencies, or another version. */
function copyOfPackage({ version, without }) {
  const at = scratch({ 'node_modules/.keep': '' });
  cpSync(join(root, 'dist'), at('dist'), { recursive: true });
  symlinkSync(join(root, 'prebuilds'), at('prebuilds'));
  for (const name of readdirSync(join(root, 'node_modules')))
    if (name !== without) symlinkSync(join(root, 'node_modules', name), at(`node_modules/${name}`));
  cpSync(join(root, 'package.json'), at('package.json'));
  if (version) {
    const chunk = at('dist/chunks/package.js');
    writeFileSync(chunk, readFileSync(chunk, 'utf8').replace(/\d+\.\d+\.\d+/, version));
  }
  return at();
}

test('without BullMQ, one line names it', async () => {
  const home = copyOfPackage({ without: 'bullmq' });
  const { status, stderr } = await startCommand(
    `worker --queue redis://127.0.0.1:${await freePort()}`,
    {},
    home,
  ).ended;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^.*npm install bullmq.*\n$/)]);
});

test('without Redis or an address, the user is told, and no password is shown', async () => {
  const queue = `redis://:secret@127.0.0.1:${await freePort()}`;
  await expectRefusal(
    () => queued.distanceMatrix(specimens(2), { queue }),
    'QUEUE_UNAVAILABLE',
    /^(?!.*secret)Redis did not answer/,
  );
  await expectRefusal(() => queued.startWorker({}), 'INVALID_OPTION', /redis:\/\//);
});

describe.skipIf(!isInstalled('redis-server'))('with Redis', () => {
  const shapes = specimens(200);

  test('every form gives the local result, side by side, and leaves nothing behind', async () => {
    const { queue, redis } = await withWorkers(2);
    const folder = scratch()();
    const cheap = { method: 'shape-context', points: 12 };
    const both = (far, near) => (queries, options) =>
      Promise.all([far(queries, { ...options, queue, folder }), near(queries, options)]);
    const matrices = both(queued.distanceMatrix, local.distanceMatrix);
    const pairs = await Promise.all([
      matrices(shapes),
      matrices(shapes),
      matrices(shapes, cheap),
      matrices(shapes.slice(0, 3), { against: shapes, mirror: false }),
      matrices([], { against: shapes }),
      matrices(shapes, { against: [] }),
      both(queued.nearestShapes, local.nearestShapes)(shapes, { k: 3 }),
    ]);
    for (const [far, near] of pairs) expect(far).toEqual(near);
    const index = await local.ShapeIndex.open();
    await index.add(shapes);
    const queries = Array.from({ length: 110 }, (_, n) => specimen(1000 + n, 7));
    const expected = await Promise.all(
      queries.map((query) => index.classify(query, { maxDistance: 0.2 })),
    );
    await index.close();
    expect(
      await queued.classify(queries, { queue, folder, against: shapes, maxDistance: 0.2 }),
    ).toEqual(expected);
    await soon(() => redis.keys('*')).toEqual([]);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('a database that Redis does not have is refused', async () => {
    const queue = `${(await startRedis()).queue}/99`;
    await expectRefusal(
      () => queued.startWorker({ queue }),
      'QUEUE_UNAVAILABLE',
      /refused at .*\/99/,
    );
  });

  test('a run that is stopped resumes where it was', async () => {
    const { queue } = await withWorkers(1);
    const options = { queue, folder: scratch()() };
    for await (const _ of queued.distanceRows(shapes, options)) break;
    const notices = [];
    expect(
      await queued.distanceMatrix(shapes, {
        ...options,
        onNotice: (notice) => notices.push(notice),
      }),
    ).toEqual(await local.distanceMatrix(shapes));
    expect(notices).toEqual([expect.stringContaining('resuming')]);
  });

  test('a worker of another version takes nothing, and the client says so', async () => {
    const { queue } = await startRedis();
    await startCommand(`worker --queue ${queue}`, {}, copyOfPackage({ version: '0.0.1' })).said(
      /ready/,
    );
    await expectRefusal(
      () => queued.distanceMatrix(shapes, { queue, wait: 1 }),
      'QUEUE_UNAVAILABLE',
      /no worker.*version 0\.0\.1 refuse/,
    );
  });

  test('a killed worker, a killed client and a restart of Redis change no bit', async () => {
    const first = await startRedis();
    const { queue, redis } = first;
    const at = scratch({ 'shapes.json': JSON.stringify(specimens(480)) });
    const startWorker = () => startCommand(`worker --queue ${queue} --threads 1`);
    const startClient = () =>
      startCommand(`matrix shapes.json --queue ${queue} --out far.csv`, { cwd: at() });
    const tilesScored = async () =>
      Number(/cmdstat_rpush:calls=(\d+)/.exec(await redis.info('commandstats'))?.[1] ?? 0);
    const [doomed, doomedClient] = [startWorker(), startClient()];
    await soon(tilesScored).toBeGreaterThan(1);
    await doomed.stop();
    const worker = startWorker();
    await soon(tilesScored).toBeGreaterThan(4);
    await doomedClient.stop();
    const client = startClient();
    await client.said(/resuming/);
    await first.stop();
    await client.said(/lost Redis/);
    await startRedis(first.port);
    expect((await client.ended).status).toBe(0);
    expect(
      readFileSync(at('far.csv'), 'utf8') === runCommand(at, 'matrix shapes.json').stdout,
    ).toBe(true);
    expect(readdirSync(at())).toEqual(['far.csv', 'shapes.json']);
    expect((await worker.stop('SIGTERM')).status).toBe(0);
    await soon(() => redis.keys('*')).toEqual([]);
  });

  test("a killed worker's tile goes to another", async () => {
    const { queue, redis } = await startRedis();
    const doomed = startCommand(`worker --queue ${queue} --threads 1`);
    const matrix = queued.distanceMatrix(shapes, { queue });
    await soon(async () => (await redis.keys('*:lock')).length).toBe(1);
    await doomed.stop();
    startCommand(`worker --queue ${queue}`);
    expect(await matrix).toEqual(await local.distanceMatrix(shapes));
  });
});
