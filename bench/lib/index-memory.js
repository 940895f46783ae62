// Opens an index in a process of its own, and searches it a hundred times.
import { readFileSync } from 'node:fs';
import { ShapeIndex } from '../../dist/index.js';
import { timed } from './report.js';

const { result: index, ms } = await timed(() => ShapeIndex.open(process.argv[2]));
for (let n = 0; n < 100; n++) await index.search(await index.get(`${97 * n}`));
// Unlike getrusage, this leaves out the parent's memory.
const kilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
console.log(JSON.stringify({ ms, megabytes: kilobytes / 1000 }));
