// Two workers of one thread against one local thread, as whole commands. It needs redis-server.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { readShapes } from '../../dist/index.js';
import { dataPath } from '../lib/data.js';
import { command, freePort, redisArguments, start } from '../lib/processes.js';
import { report, timed } from '../lib/report.js';
import { warper } from '../lib/warped.js';

export async function run({ quick }) {
  const count = quick ? 600 : 900;
  const warped = warper(await readShapes(dataPath('kimia216/labels.csv')));
  const cwd = mkdtempSync(join(tmpdir(), 'shapefit-'));
  const outlines = Array.from({ length: count }, (_, n) => ({
    rings: warped(n).rings.map(({ dimension, data }) => ({ dimension, data: [...data] })),
  }));
  writeFileSync(join(cwd, 'shapes.json'), JSON.stringify(outlines));
  const shapefit = (line) => start(process.execPath, [command, ...line.split(' ')], { cwd });
  const port = await freePort();
  const queue = `redis://127.0.0.1:${port}`;
  const started = [start('redis-server', redisArguments(port))];
  try {
    await started[0].said(/Ready to accept/);
    for (const _ of [0, 1])
      await started[started.push(shapefit(`worker --queue ${queue} --threads 1`)) - 1].said(
        /ready/,
      );
    const rounds = [];
    while (rounds.length < (quick ? 1 : 3)) {
      const times = [];
      for (const how of [
        '--threads 2 --out near.csv',
        '--threads 1 --out near.csv',
        `--queue ${queue} --out far.csv`,
      ])
        times.push((await timed(() => shapefit(`matrix shapes.json ${how}`).ended)).ms);
      rounds.push(times);
    }
    const ratios = (at) => rounds.map((times) => `${(times[1] / times[at]).toFixed(2)}×`).join(' ');
    const redis = new Redis(queue);
    const info = await redis.info().finally(() => redis.disconnect());
    const figure = (name) => Number(new RegExp(`${name}:([\\d.]+)`).exec(info)[1]);
    const each = (name) => figure(name) / rounds.length;
    report(`A matrix of ${count} shapes, in rounds`, [
      ['one local thread, s', rounds.map((times) => (times[1] / 1000).toFixed(1)).join(' ')],
      ['two local threads', ratios(0)],
      ['two workers', ratios(2)],
      [
        'the same bytes',
        readFileSync(join(cwd, 'near.csv')).equals(readFileSync(join(cwd, 'far.csv'))),
      ],
      [
        'into and out of Redis, MB',
        `${(each('total_net_input_bytes') / 1e6).toFixed(1)} ${(each('total_net_output_bytes') / 1e6).toFixed(1)}`,
      ],
      ["Redis's peak memory, MB", (figure('used_memory_peak') / 1e6).toFixed(1)],
      ["Redis's processor time, s", (each('used_cpu_sys') + each('used_cpu_user')).toFixed(2)],
    ]);
  } finally {
    await Promise.all(started.map(({ stop }) => stop()));
    rmSync(cwd, { recursive: true });
  }
}
