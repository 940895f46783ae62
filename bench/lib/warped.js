// Any number of smoothly warped, turned copies of some shapes' outlines.
import { boundaryOf } from '../../dist/internals.js';
import { seeded } from './random.js';

const POINTS = 150;

/** Returns a maker of the nth copy, which is of shape n modulo their number. */
export function warper(shapes, strength = 0.03) {
  const outlines = shapes.map((shape) => boundaryOf(shape).rings[0].path.resample(POINTS));
  return (n) => {
    const random = seeded(n + 1);
    const waves = Array.from({ length: 4 }, () => [
      4 * random.normal(),
      4 * random.normal(),
      7 * random(),
      (strength / 2) * random.normal(),
      (strength / 2) * random.normal(),
    ]);
    const angle = 7 * random();
    const source = outlines[n % outlines.length];
    const data = new Float64Array(2 * POINTS);
    for (let at = 0; at < data.length; at += 2) {
      let [x, y] = [source[at], source[at + 1]];
      for (const [u, v, phase, dx, dy] of waves) {
        const swell = Math.sin(u * source[at] + v * source[at + 1] + phase);
        x += dx * swell;
        y += dy * swell;
      }
      data[at] = x * Math.cos(angle) - y * Math.sin(angle);
      data[at + 1] = x * Math.sin(angle) + y * Math.cos(angle);
    }
    return {
      rings: [{ dimension: 2, data }],
      name: `${n}`,
      label: shapes[n % shapes.length].label,
    };
  };
}
