// The dragon's range scans, and pairs of them with their true poses.
import { readFileSync } from 'node:fs';
import { compose, invert, linearPart, transpose } from '../../dist/internals.js';
import { dataPath } from './data.js';

export async function readDragon({ readPoints }) {
  const poses = JSON.parse(readFileSync(dataPath('dragon/poses.json')));
  const scans = [];
  for (let angle = 0; angle < 360; angle += 24) {
    const file = `dragonStandRight_${angle}.ply`;
    const path = dataPath('dragon', file);
    scans.push({ path, points: await readPoints(path), pose: poses[file] });
  }
  return scans;
}

/** The 30 ordered pairs that lie `gap` degrees apart. */
export function pairsApart(scans, gap) {
  return scans.flatMap((moving, index) =>
    [gap / 24, 15 - gap / 24].map((steps) => {
      const fixed = scans[(index + steps) % 15];
      return { moving, fixed, truth: compose(invert(fixed.pose), moving.pose) };
    }),
  );
}

export function degreesBetween(a, b) {
  const turn = compose(linearPart(a), transpose(linearPart(b)));
  const sine = Math.hypot(
    turn[2][1] - turn[1][2],
    turn[0][2] - turn[2][0],
    turn[1][0] - turn[0][1],
  );
  return (Math.atan2(sine, turn[0][0] + turn[1][1] + turn[2][2] - 1) * 180) / Math.PI;
}
