/** The bands of docs/choosing.md. */
const BANDS: [below: number, words: string][] = [
  [0.01, 'The same outline'],
  [0.2, 'The same object'],
  [0.35, 'The same kind of object'],
  [0.45, 'Perhaps related'],
];

export const inWords = (fused: number): string =>
  BANDS.find(([below]) => fused < below)?.[1] ?? 'Unrelated';
