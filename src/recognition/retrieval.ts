// The field's measures of how well distances bring shapes of one class together.
import type { Steps } from '../support/task.js';
import type { DistanceMatrix } from './all-pairs.js';

export interface Retrieval {
  /** For the 1st, 2nd, ... nearest other shape: how many shapes find their own class there. */
  correctByRank: number[];
  /** Their sum, and the most that it could be. */
  correct: number;
  possible: number;
  /** The share of a class of n, the shape itself included, among each shape's 2n nearest. */
  bullseye: number;
  /** The share of shapes with a classmate whose nearest other shape is one. */
  nearestNeighbour: number;
  /** How often a shape of another class took a classmate's rank, most often first. */
  confusions: { label: string; takenFor: string; count: number }[];
}

/** Ranks down each shape's column. */
export function* measureRetrieval(
  { data, rows: size }: DistanceMatrix,
  labels: readonly string[],
): Steps<Retrieval> {
  const classSizes = new Map<string, number>();
  for (const label of labels) classSizes.set(label, (classSizes.get(label) ?? 0) + 1);
  const correctByRank: number[] = [];
  const confusions = new Map<string, Retrieval['confusions'][number]>();
  let [possible, inBullseye, withClassmates] = [0, 0, 0];

  for (const [shape, label] of labels.entries()) {
    const distanceTo = (other: number): number => data[other * size + shape];
    // A tie counts against the method, whatever order the shapes came in.
    const isClassmate = (other: number): number => Number(labels[other] === label);
    const nearest = [...labels.keys()]
      .filter((other) => other !== shape)
      .sort((a, b) => distanceTo(a) - distanceTo(b) || isClassmate(a) - isClassmate(b));
    const classmates = (classSizes.get(label) ?? 1) - 1;
    for (let rank = 0; rank < classmates; rank++) {
      const takenFor = labels[nearest[rank]];
      correctByRank[rank] = (correctByRank[rank] ?? 0) + isClassmate(nearest[rank]);
      if (takenFor === label) continue;
      const key = JSON.stringify([label, takenFor]);
      confusions.set(key, { label, takenFor, count: (confusions.get(key)?.count ?? 0) + 1 });
    }
    possible += classmates;
    withClassmates += Math.sign(classmates);
    inBullseye += 1 + nearest.slice(0, 2 * classmates + 1).filter(isClassmate).length;
    yield;
  }
  return {
    correctByRank,
    correct: correctByRank.reduce((sum, count) => sum + count, 0),
    possible,
    bullseye: inBullseye / (possible + size),
    nearestNeighbour: correctByRank[0] / withClassmates,
    confusions: [...confusions.values()].sort((a, b) => b.count - a.count),
  };
}
