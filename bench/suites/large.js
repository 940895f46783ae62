import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { report } from '../lib/report.js';

export function run() {
  const script = join(import.meta.dirname, '../lib/large-fit.js');
  const rows = [
    ['rigid', '1000000'],
    ['tps', '100000'],
  ].map((job) => [
    job.join(', '),
    ...JSON.parse(execFileSync(process.execPath, [script, ...job], { encoding: 'utf8' })),
  ]);
  report('Large sets from any pose, on all threads', [
    ['', '% of radius', 'ms', "process's peak MB"],
    ...rows,
  ]);
}
