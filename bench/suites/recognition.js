// Kimia-99: accuracy and time a pair, beside OpenCV on the same outlines.
import { mkdirSync, writeFileSync } from 'node:fs';
import * as shapefit from '../../dist/index.js';
import {
  finish,
  METHODS,
  matcherFor,
  measureRetrieval,
  prepare,
  ranges,
  samplePoints,
} from '../../dist/internals.js';
import { accuracyChart } from '../lib/chart.js';
import { dataPath } from '../lib/data.js';
import { runPeer } from '../lib/peer.js';
import { readPosed } from '../lib/posed.js';
import { median, report, speedUp, timed } from '../lib/report.js';

const { compare, distanceMatrix, evaluate, readShapes } = shapefit;

const ROUNDS = 5;

/** Microseconds a pair: in a matrix on one thread and on two, and from raw points one at a time. */
async function times(shapes, method) {
  const matrix = async (threads) =>
    (await timed(() => distanceMatrix(shapes, { method, threads }))).ms / shapes.length ** 2;
  const raw = shapes.map((shape) => shape.rings[0].toArray());
  const singles = async () => {
    for (const [index, query] of raw.entries())
      await compare(query, raw[(7 * index + 3) % raw.length], { method, threads: 1 });
  };
  return [await matrix(1), await matrix(2), (await timed(singles, 5)).ms / raw.length].map(
    (ms) => 1000 * ms,
  );
}

export async function run({ quick }) {
  const shapes = await readShapes(dataPath('kimia99/labels.csv'));
  const posed = [];
  for (const seed of [11, 12, 13])
    posed.push(await readPosed(shapefit, dataPath('kimia99'), shapes, seed));
  const outlines = shapes.map((shape) => samplePoints(prepare(shape, 130)).toArray());

  // The peer does a share of its matrix in each round, since the machine's speed drifts.
  const [peers, rounds] = [[], []];
  for (const { start, end } of ranges(shapes.length, Math.ceil(shapes.length / ROUNDS))) {
    const rows = [...shapes.keys()].slice(start, quick ? start + 1 : end);
    peers.push(runPeer('opencv_shape_context.py', { outlines, rows }));
    rounds.push({});
    for (const method of METHODS) rounds.at(-1)[method] = await times(shapes, method);
  }

  const results = [];
  const rows = [
    ['', 'of 990', 'posed', 'µs a pair', 'v. OpenCV', '2 threads', 'one compare, µs', 'v. OpenCV'],
  ];
  const peer = peers[0] && {
    name: `OpenCV ${peers[0].version}`,
    micros: 1000 * median(peers.map(({ ms }) => ms)),
    isPeer: true,
  };
  if (peer && !quick) {
    const matrix = { rows: shapes.length, data: peers.flatMap(({ distances }) => distances) };
    peer.correct = finish(
      measureRetrieval(
        matrix,
        shapes.map(({ label }) => label),
      ),
    ).correct;
    results.push(peer);
  }
  if (peer) rows.push([peer.name, peer.correct ?? '', '', peer.micros.toFixed(0)]);
  for (const method of METHODS) {
    const scores = [];
    for (const set of [shapes, ...posed]) scores.push((await evaluate(set, { method })).correct);
    const [one, two, single] = [0, 1, 2].map((at) =>
      median(rounds.map((round) => round[method][at])),
    );
    // A symmetric method fills two cells with each pair that it scores.
    const micros = matcherFor({ method }).symmetric ? 2 * one : one;
    results.push({ name: method, micros, correct: scores[0] });
    rows.push([
      method,
      scores[0],
      scores.slice(1).join(' '),
      micros.toFixed(0),
      speedUp(peer?.micros, micros),
      speedUp(one, two),
      single.toFixed(0),
      speedUp(peer?.micros, single),
    ]);
  }
  report('Kimia-99 on one thread (posed: each image turned, scaled and perhaps mirrored)', rows);
  mkdirSync('out', { recursive: true });
  writeFileSync('out/accuracy.svg', accuracyChart(results));
}
