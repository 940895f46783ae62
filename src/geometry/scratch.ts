// Preparing a shape makes 50 KB of arrays that die at once. V8 lets 64 MB of those pile up.

const ROOM = 65_536;
let arena: Float64Array | undefined;
/** Infinity outside `withScratch`. */
let used = Infinity;

/** Zeros. Within `withScratch` they are only lent. */
export function floats(length: number): Float64Array {
  if (!arena || used + length > ROOM) return new Float64Array(length);
  used += length;
  return arena.subarray(used - length, used).fill(0);
}

/** `work` is synchronous, and nothing that it got from `floats` may outlive it. */
export function withScratch<T>(work: () => T): T {
  const before = used;
  arena ??= new Float64Array(ROOM);
  if (before === Infinity) used = 0;
  try {
    return work();
  } finally {
    used = before;
  }
}
