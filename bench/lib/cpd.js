import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';

const program = join(import.meta.dirname, '../../build/peers/cpd');

/** Runs conda-forge's cpd from the environment in SHAPEFIT_CPD. Undefined if there is none. */
export function runCpd(moving, fixed) {
  const prefix = process.env.SHAPEFIT_CPD;
  if (!prefix) return undefined;
  if (!existsSync(program)) {
    mkdirSync(join(program, '..'), { recursive: true });
    const source = join(import.meta.dirname, '../peers/cpd.cpp');
    const paths = [
      `-I${prefix}/include`,
      `-I${prefix}/include/eigen3`,
      `-L${prefix}/lib`,
      `-Wl,-rpath,${prefix}/lib`,
      '-lcpd',
      '-lfgt',
      '-fopenmp',
    ];
    execFileSync('c++', ['-O3', '-DNDEBUG', '-std=c++17', source, ...paths, '-o', program]);
  }
  const input = [moving, fixed]
    .map((set) => `${set.length} ${set[0].length} ${set.flat().join(' ')}`)
    .join('\n');
  const [ms, ...rows] = execFileSync(program, {
    input,
    encoding: 'utf8',
    env: { OMP_NUM_THREADS: '1' },
  })
    .trim()
    .split('\n');
  return { ms: Number(ms), moved: rows.map((row) => row.trim().split(/\s+/).map(Number)) };
}
