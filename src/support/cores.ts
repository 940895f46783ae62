import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

function readNumbers(...files: string[]): number[] {
  try {
    return files.flatMap((file) => readFileSync(file, 'utf8').trim().split(' ')).map(Number);
  } catch {
    return [];
  }
}

/** A container's CPU quota in cores, from cgroups v2 or v1. Node.js 20 does not allow for it. */
export function quotaCores(cgroups: string): number {
  const [quota, period] = [
    ...readNumbers(`${cgroups}/cpu.max`),
    ...readNumbers(`${cgroups}/cpu/cpu.cfs_quota_us`, `${cgroups}/cpu/cpu.cfs_period_us`),
  ];
  return quota > 0 && period > 0 ? Math.ceil(quota / period) : Infinity;
}

let cores: number | undefined;

export function usableCores(): number {
  cores ??= Math.min(availableParallelism(), quotaCores('/sys/fs/cgroup'));
  return cores;
}
