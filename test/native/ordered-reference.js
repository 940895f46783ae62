// The ordered methods' descriptors and alignment, written plainly.
import { mean } from '../../bench/lib/report.js';

const range = (count) => [...Array(count).keys()];
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
const size = (a) => Math.hypot(...a);
const around = (list, index) => list[(index + 2 * list.length) % list.length];
const byte = (value) => Math.floor(Math.min(Math.max(value, 0), 255) + 0.5);

export const loopOf = (sketch, step) =>
  range(384 / step).map((at) => [0, 1].map((axis) => sketch[4 + 2 * step * at + axis] / 4096));
export const mirrorOf = (loop) => loop.map((_, at) => around(loop, -at)).map(([x, y]) => [x, -y]);

function tangents(loop) {
  const chords = loop.map((_, at) => minus(around(loop, at + 1), around(loop, at - 1)));
  const smooth = chords.map((chord, at) =>
    chord.map(
      (value, axis) => value + 0.3 * (around(chords, at - 1)[axis] + around(chords, at + 1)[axis]),
    ),
  );
  return smooth.map((chord) => chord.map((value) => value / size(chord)));
}

export function heights(loop) {
  const along = tangents(loop);
  const columns = [];
  for (let stretch = 1, near = 0; stretch <= 12; stretch++) {
    const far = Math.max(near + 1, Math.round((loop.length / 2 - 1) * (stretch / 12) ** 1.5));
    for (const way of [1, -1]) {
      const values = loop.map((point, at) =>
        mean(
          range(far - near).map((step) =>
            cross(along[at], minus(around(loop, at + way * (near + 1 + step)), point)),
          ),
        ),
      );
      const spread = Math.sqrt(mean(values.map((value) => value ** 2)) + 4e-5);
      columns.push({
        values: values.map((value) => value / spread),
        weight: ((near + far + 1) / 2) ** -0.5,
      });
    }
    near = far;
  }
  const scale = 375 / columns.reduce((sum, { weight }) => sum + weight, 0);
  return loop.map((_, at) =>
    columns.map(({ values, weight }) => byte(128 + values[at] * weight * scale)),
  );
}

function inside(loop, [x, y]) {
  const crossings = loop.filter(([ax, ay], at) => {
    const [bx, by] = around(loop, at + 1);
    return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  });
  return crossings.length % 2 === 1;
}

/** Floyd and Warshall's, over the chords that lie inside. */
function innerPaths(loop) {
  const visible = (a, b) =>
    range(19).every((step) =>
      inside(
        loop,
        a.map((value, axis) => value + ((b[axis] - value) * (step + 1)) / 20),
      ),
    );
  const paths = loop.map((a, from) =>
    loop.map((b, to) => {
      const open = [0, 1, loop.length - 1].includes(Math.abs(from - to)) || visible(a, b);
      return { length: open ? size(minus(a, b)) : Infinity, step: to };
    }),
  );
  for (const via of loop.keys()) {
    for (const row of paths) {
      for (const to of loop.keys()) {
        const length = row[via].length + paths[via][to].length;
        if (length < row[to].length - 1e-9) row[to] = { length, step: row[via].step };
      }
    }
  }
  return paths;
}

export function innerContexts(loop) {
  const along = tangents(loop);
  const seen = innerPaths(loop).map((row, from) => row.filter((_, to) => (from + to) % 2));
  const unit = mean(seen.flat().map(({ length }) => length));
  const tent = (offset) => Math.max(1 - Math.abs(offset), 0);
  return seen.map((row, from) => {
    const counts = Array(40).fill(0);
    for (const { length, step } of row) {
      const [x, y] = minus(loop[step], loop[from]);
      const [ahead, inward] = [along[from][0] * x + along[from][1] * y, cross(along[from], [x, y])];
      const angle = Math.sign(ahead) * (2 - (2 * inward) / (Math.abs(ahead) + Math.abs(inward)));
      const distance = Math.min(Math.max((8 * length) / unit, 1), 16);
      const octave = Math.floor(Math.log2(distance));
      const ring = octave + distance / 2 ** octave - 1;
      for (const bin of counts.keys()) {
        const offset = Math.abs(angle + 3.5 - (bin % 8));
        counts[bin] += tent(ring - (bin >> 3)) * tent(Math.min(offset, 8 - offset));
      }
    }
    return counts.map((count) => byte(100 * Math.sqrt(count / row.length)));
  });
}

/** The cheapest path in a band, from any of 16 starts. */
export function alignmentCost(first, second, toll, cap) {
  const count = first.length;
  const [band, slack] = [Math.floor(0.15 * count), count / 32];
  const costs = first.map((a) =>
    second.map((b) =>
      Math.min(a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) >> 2, cap),
    ),
  );
  let best = Infinity;
  for (let start = 0; start < count; start += count / 16) {
    let totals = range(2 * band + 1).map(
      (cell) => Math.max(Math.abs(cell - band) - slack, 0) * cap,
    );
    for (const [row, ofRow] of costs.entries()) {
      const next = [];
      for (const cell of totals.keys()) {
        const cost = around(ofRow, start + row + cell - band);
        const gap = Math.min(cost + toll, cap);
        next.push(
          Math.min(
            totals[cell] + 2 * cost,
            (totals[cell + 1] ?? Infinity) + gap,
            (next[cell - 1] ?? Infinity) + gap,
          ),
        );
      }
      totals = next;
    }
    best = Math.min(best, ...totals.slice(band - slack, band + slack + 1));
  }
  return best / (150 * count);
}
