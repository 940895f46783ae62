// Asks for /healthz on a new connection ten times a second, from a process that does nothing else.
import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { timed } from './report.js';

const ask = async () =>
  (await once(get(`${process.argv[2]}/healthz`, { agent: false }), 'response'))[0].resume();
await ask();
for (;;) {
  console.log((await timed(ask)).ms);
  await setTimeout(100);
}
