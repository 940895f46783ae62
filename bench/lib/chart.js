import { element, FIXED, MOVING, MUTED, page, RULE, text } from '../../dist/internals.js';

/** Correct matches against microseconds a pair, on a logarithmic scale, as SVG. */
export function accuracyChart(results) {
  const x = (micros) => 70 + 170 * (Math.log10(micros) - 1);
  const y = (correct) => 330 - (correct - 700) * 0.9;
  const rule = (x1, y1, x2, y2) => element('line', { x1, y1, x2, y2, stroke: RULE });
  const label = (anchor) => ({ fill: MUTED, 'text-anchor': anchor });
  const parts = [
    ...[10, 100, 1000, 10_000].map(
      (at) =>
        rule(x(at), y(700), x(at), y(1000)) +
        text(x(at), 350, at.toLocaleString('en'), label('middle')),
    ),
    ...[700, 800, 900, 990].map(
      (at) => rule(70, y(at), 700, y(at)) + text(62, y(at) + 4, `${at}`, label('end')),
    ),
    text(385, 374, 'microseconds a pair, on one thread', label('middle')),
    ...results.map(({ name, micros, correct, isPeer }) => {
      const side = correct < 955 ? 'below' : 'right';
      const dot = element('circle', {
        cx: x(micros),
        cy: y(correct),
        r: 5,
        fill: isPeer ? MOVING : FIXED,
      });
      return (
        dot +
        (side === 'below'
          ? text(x(micros), y(correct) + 20, name, { 'text-anchor': 'middle' })
          : text(x(micros) + 10, y(correct) + (correct < 965 ? 9 : 2), name))
      );
    }),
  ];
  return page(720, 390, 'Kimia-99: correct matches of 990, against time', parts.join(''));
}
