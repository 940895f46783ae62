/** The places of the `count` least values, least first. Of equal values the first comes first. */
export function least(values: ArrayLike<number>, count: number): number[] {
  const byValue = (a: number, b: number): number => values[a] - values[b] || a - b;
  const kept: number[] = [];
  let bound = Infinity;
  for (let at = 0; at < values.length; at++) {
    if (values[at] >= bound || kept.push(at) <= 2 * count) continue;
    kept.sort(byValue).length = count;
    bound = values[kept[count - 1]];
  }
  return kept.sort(byValue).slice(0, count);
}
