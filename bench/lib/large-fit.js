// Registers two large samplings of one surface, in a process of its own.
import { PointSet, register } from '../../dist/index.js';
import { fitError, rmsRadius } from './errors.js';
import { timed } from './report.js';
import { bend, mapped, surface, turn } from './surface.js';

const [transform, count] = process.argv.slice(2);
const map = transform === 'rigid' ? turn : (point) => turn(bend(point));
const [moving, fixed] = [surface(Number(count), 1), mapped(surface(Number(count), 2), map)];
const { result, ms } = await timed(() => register(moving, fixed, { transform }));
const probes = PointSet.from(surface(1000, 3)).toArray();
const truth = probes.map(map);
const error = (100 * fitError(result, { moving: probes, truth })) / rmsRadius(truth);
console.log(
  JSON.stringify([
    error.toPrecision(2),
    ms.toFixed(0),
    (process.resourceUsage().maxRSS / 1000).toFixed(0),
  ]),
);
