// Kimia-99: accuracy and time a pair, beside OpenCV on the same outlines.
import * as shapefit from '../../dist/index.js';
import { finish, METHODS, measureRetrieval, prepare, samplePoints } from '../../dist/internals.js';
import { dataPath } from '../lib/data.js';
import { runPeer } from '../lib/peer.js';
import { readPosed } from '../lib/posed.js';
import { report, speedUp, timed } from '../lib/report.js';

const { compare, distanceMatrix, evaluate, readShapes } = shapefit;

function runOpenCv(shapes, quick) {
  const outlines = shapes.map((shape) => samplePoints(prepare(shape, 130)).toArray());
  const rows = [...shapes.keys()].filter((row) => !quick || row % 20 === 0);
  const peer = runPeer('opencv_shape_context.py', { outlines, rows });
  if (!peer || quick) return peer;
  const labels = shapes.map((shape) => shape.label);
  const matrix = { rows: rows.length, data: peer.distances };
  return { ...peer, correct: finish(measureRetrieval(matrix, labels)).correct };
}

export async function run({ quick }) {
  const shapes = await readShapes(dataPath('kimia99/labels.csv'));
  const posed = [];
  for (const seed of [11, 12, 13])
    posed.push(await readPosed(shapefit, dataPath('kimia99'), shapes, seed));
  const peer = runOpenCv(shapes, quick);
  const rows = [
    ['', 'of 990', 'posed', 'µs a pair', 'v. OpenCV', '2 threads', 'one compare, µs', 'v. OpenCV'],
  ];
  if (peer)
    rows.push([`OpenCV ${peer.version}`, peer.correct ?? '', '', (1000 * peer.ms).toFixed(0)]);

  for (const method of METHODS) {
    const scores = [];
    for (const set of [shapes, ...posed]) scores.push((await evaluate(set, { method })).correct);
    const matrixMs = async (threads) =>
      (await timed(() => distanceMatrix(shapes, { method, threads }), 3)).ms / shapes.length ** 2;
    const [one, two] = [await matrixMs(1), await matrixMs(2)];
    const raw = shapes.map((shape) => shape.rings[0].toArray());
    const singles = await timed(async () => {
      for (const [index, query] of raw.entries()) {
        await compare(query, raw[(7 * index + 3) % raw.length], { method, threads: 1 });
      }
    }, 7);
    const single = singles.ms / raw.length;
    rows.push([
      method,
      scores[0],
      scores.slice(1).join(' '),
      (1000 * one).toFixed(0),
      speedUp(peer?.ms, one),
      `${(one / two).toFixed(2)}×`,
      (1000 * single).toFixed(0),
      speedUp(peer?.ms, single),
    ]);
  }
  report('Kimia-99 on one thread (posed: each image turned, scaled and perhaps mirrored)', rows);
}
