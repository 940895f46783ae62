// The server beside the library, and under more load than it can bear. The load shares its cores.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import autocannon from 'autocannon';
import { compare, distanceMatrix, readShapes } from '../../dist/index.js';
import { dataPath } from '../lib/data.js';
import { command, start } from '../lib/processes.js';
import { median, report, timed } from '../lib/report.js';

const headers = { 'content-type': 'application/json' };
const share = (part, whole) => `${((100 * part) / whole).toFixed(0)}%`;

async function libraryRate(work, lanes, seconds) {
  const end = performance.now() + 1000 * seconds;
  let done = 0;
  const lane = async () => {
    while (performance.now() < end) await work(done++);
  };
  const { ms } = await timed(() => Promise.all(Array.from({ length: lanes }, lane)));
  return (1000 * done) / ms;
}

async function rates(url, shapes, seconds) {
  const pairs = shapes.map((query, at) => ({
    query,
    template: shapes[(7 * at + 3) % shapes.length],
  }));
  const requests = pairs.map((pair) => ({ method: 'POST', headers, body: JSON.stringify(pair) }));
  const body = JSON.stringify({ queries: shapes });
  const rounds = [];
  await autocannon({ url: `${url}/v1/compare`, connections: 32, duration: 5, requests }); // to warm up
  for (let round = 0; round < 3; round++) {
    const own = await libraryRate(
      (at) => compare(...Object.values(pairs[at % pairs.length])),
      32,
      seconds,
    );
    const load = await autocannon({
      url: `${url}/v1/compare`,
      connections: 32,
      duration: seconds,
      requests,
    });
    rounds.push([own, load['2xx'] / load.duration]);
  }
  const times = [];
  for (let round = 0; round < 10 * seconds; round++) {
    const served = async () =>
      (await fetch(`${url}/v1/matrix`, { method: 'POST', headers, body })).json();
    times.push([(await timed(() => distanceMatrix(shapes))).ms, (await timed(served)).ms]);
  }
  const [own, compares] = [0, 1].map((at) => median(rounds.map((round) => round[at])));
  const [matrix, served] = [0, 1].map((at) => 1000 / median(times.map((round) => round[at])));
  report('Calls a second, on Kimia-99', [
    ['', 'library', 'server', ''],
    ['compare, 32 at once', own.toFixed(0), compares.toFixed(0), share(compares, own)],
    ['99 × 99 matrix', matrix.toFixed(2), served.toFixed(2), share(served, matrix)],
  ]);
}

/** Requests come on the clock, whether or not the earlier ones are answered. */
async function overload(url, pid, shapes, seconds) {
  const body = JSON.stringify({
    queries: shapes.slice(0, 4),
    against: shapes.slice(4, 20),
    method: 'combined',
  });
  const post = async () => {
    const response = await fetch(`${url}/v1/matrix`, { method: 'POST', headers, body });
    await response.arrayBuffer();
    return response.status;
  };
  const bearable = await libraryRate(post, 16, 3);
  const [statuses, megabytes, sent] = [{}, [], []];
  const probe = start(process.execPath, [join(import.meta.dirname, '../lib/probe.js'), url]);
  await probe.said(/\n/);
  const count = (status) => {
    statuses[status] = (statuses[status] ?? 0) + 1;
  };
  const began = performance.now();
  const elapsed = () => (performance.now() - began) / 1000;
  const watch = async () => {
    while (elapsed() < seconds) {
      megabytes.push(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1000);
      await setTimeout(100);
    }
  };
  const watching = watch();
  while (elapsed() < seconds) {
    while (sent.length < 5 * bearable * elapsed())
      sent.push(post().then(count, (error) => count(error.cause?.code ?? error.message)));
    await setTimeout(2);
  }
  await Promise.all([watching, ...sent]);
  const healthMs = (await probe.stop()).stdout.trim().split('\n').map(Number);
  const quarters = [0, 1, 2, 3].map((at) =>
    Math.max(
      ...megabytes.slice((at * megabytes.length) / 4, ((at + 1) * megabytes.length) / 4),
    ).toFixed(0),
  );
  report(`Five times ${bearable.toFixed(0)} small matrices a second, for ${seconds} s`, [
    ['statuses', JSON.stringify(statuses)],
    [
      '/healthz, median and worst, ms',
      `${median(healthMs).toFixed(1)} ${Math.max(...healthMs).toFixed(1)}`,
    ],
    ['peak memory in each quarter, MB', quarters.join(' ')],
  ]);
}

export async function run({ quick }) {
  const shapes = JSON.parse(JSON.stringify(await readShapes(dataPath('kimia99/labels.csv'))));
  const server = start(process.execPath, [command, 'serve', '--port', '0'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    const [, url] = await server.said(/listening on (\S+)\n/);
    await rates(url, shapes, quick ? 2 : 4);
    await overload(url, server.pid, shapes, quick ? 12 : 60);
  } finally {
    await server.stop();
  }
}
