import { expect, test } from 'vitest';
import { finish, measureRetrieval } from '../../dist/internals.js';

const labels = ['a', 'a', 'b', 'b', 'b', 'c'];
const matrixOf = (distance) => ({
  rows: 6,
  data: new Float32Array(36).map((_, at) => distance(Math.floor(at / 6), at % 6)),
});

test('counts ranks, the bullseye and confusions as worked out by hand', () => {
  const places = [0, 10, 11, 13, 16, 30];
  const matrix = matrixOf((row, column) => Math.abs(places[row] - places[column]));
  expect(finish(measureRetrieval(matrix, labels))).toEqual({
    correctByRank: [3, 2],
    correct: 5,
    possible: 8,
    bullseye: 13 / 14,
    nearestNeighbour: 3 / 5,
    confusions: [
      { label: 'b', takenFor: 'a', count: 2 },
      { label: 'a', takenFor: 'b', count: 1 },
    ],
  });
});

test('ranks down columns, and ties earn nothing', () => {
  const correct = (distance) => finish(measureRetrieval(matrixOf(distance), labels)).correct;
  expect(correct((row) => row)).toBe(2);
  expect(correct((_, column) => column)).toBe(0);
});
