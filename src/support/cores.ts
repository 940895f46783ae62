import { availableParallelism } from 'node:os';

/** The text of a file under /proc or /sys, or nothing where the system has none. */
function systemFile(path: string): string {
  try {
    return process.getBuiltinModule('node:fs').readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

function coresOf(...files: string[]): number {
  const [quota, period] = files.map(systemFile).join(' ').trim().split(/\s+/).map(Number);
  return quota > 0 && period > 0 ? Math.ceil(quota / period) : Infinity;
}

/**
 * The least CPU quota, in cores, of the process's control groups and those above them, under v2 or
 * v1. libuv 1.52 looks for a v1 quota in the wrong folder.
 */
export function quotaCores(mount: string, memberships: string): number {
  const own =
    /^\d+:(?:[^:]*,)?cpu[,:][^/]*(.*)/m.exec(memberships) ?? /^0::(.*)/m.exec(memberships);
  const steps = own?.[1].split('/').filter(Boolean) ?? [];
  let cores = Infinity;
  for (let depth = 0; depth <= steps.length; depth++) {
    const group = steps.slice(0, depth).join('/');
    const v1 = `${mount}/cpu/${group}/cpu.cfs_`;
    cores = Math.min(
      cores,
      coresOf(`${mount}/${group}/cpu.max`),
      coresOf(`${v1}quota_us`, `${v1}period_us`),
    );
  }
  return cores;
}

let cores: number | undefined;

export function usableCores(): number {
  cores ??= Math.min(
    availableParallelism(),
    quotaCores('/sys/fs/cgroup', systemFile('/proc/self/cgroup')),
  );
  return cores;
}
