import type { Evaluation } from '../recognition/evaluate.js';
import { element, FIXED, MOVING, MUTED, page, shortened, text } from './svg.js';

const TOP = 84;
const HEIGHT = 220;
const WIDTH = 480;

function rankBars({ correctByRank, shapes }: Evaluation): string {
  const step = WIDTH / correctByRank.length;
  const labelEvery = Math.ceil(34 / step);
  const centred = { 'text-anchor': 'middle', 'font-size': 11 };
  const bars = correctByRank.map((count, rank) => {
    const height = (HEIGHT * count) / shapes;
    const [x, y] = [16 + rank * step, TOP + HEIGHT - height];
    const bar = element('rect', { x, y, width: 0.8 * step, height, fill: FIXED });
    if (rank % labelEvery) return bar;
    const below = text(x + 0.4 * step, TOP + HEIGHT + 16, `${rank + 1}`, {
      ...centred,
      fill: MUTED,
    });
    return bar + below + text(x + 0.4 * step, y - 5, `${count}`, centred);
  });
  return text(16, 56, `Correct matches by rank, of ${shapes}`, { fill: MUTED }) + bars.join('');
}

function confusionBars({ confusions }: Evaluation): string {
  const left = WIDTH + 48;
  const bars = confusions.slice(0, 8).map(({ label, takenFor, count }, row) => {
    const y = TOP + 28 * row;
    const width = (130 * count) / confusions[0].count;
    return (
      text(left, y + 13, `${shortened(label, 13)} → ${shortened(takenFor, 13)}`) +
      element('rect', { x: left + 220, y, width, height: 18, fill: MOVING }) +
      text(left + 226 + width, y + 13, `${count}`)
    );
  });
  const heading = confusions.length ? 'Most confused' : 'No class was confused';
  return text(left, 56, heading, { fill: MUTED }) + bars.join('');
}

export function plotEvaluation(evaluation: Evaluation): string {
  const { method, correct, possible, bullseye } = evaluation;
  const title = `${method}: ${correct} of ${possible} correct, bullseye ${(100 * bullseye).toFixed(2)}%`;
  return page(940, TOP + HEIGHT + 32, title, rankBars(evaluation) + confusionBars(evaluation));
}
