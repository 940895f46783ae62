// Sets of points, which in 3-D turn with the pointer or the arrow keys.
import type { Point } from './api.js';
import { make } from './dom.js';
import { drawDots, extentOf, figure, type Paint, painter, type View, viewOf } from './drawing.js';

export type Cloud = [points: Point[], colour: string];

interface Turn {
  yaw: number;
  pitch: number;
}

const usualTurn = (): Turn => ({ yaw: 0.5, pitch: 0.5 });

export function cloudPaint(clouds: Cloud[], frame?: string, turn = usualTurn()): Paint {
  const all = clouds.flatMap(([points]) => points);
  const centre = all[0].map((_, axis) => extentOf(all, axis).middle);
  const radius = all.reduce(
    (most, point) =>
      Math.max(most, Math.hypot(...centre.map((middle, axis) => point[axis] - middle))),
    0,
  );
  return (pen, width, height) => {
    const [cy, sy, cp, sp] = [turn.yaw, turn.pitch].flatMap((angle) => [
      Math.cos(angle),
      Math.sin(angle),
    ]);
    const scale = Math.min(width, height) / (2 * radius);
    const turned: View = (point) => {
      const [x, y, z] = centre.map((middle, axis) => scale * (point[axis] - middle));
      return [width / 2 + cy * x + sy * z, height / 2 - cp * y + sp * (cy * z - sy * x)];
    };
    const view = centre.length > 2 ? turned : viewOf(all, width, height, frame);
    for (const [points, colour] of clouds) drawDots(pen, points, view, colour);
  };
}

const ARROWS: Record<string, number[]> = {
  ArrowLeft: [-10, 0],
  ArrowRight: [10, 0],
  ArrowUp: [0, -10],
  ArrowDown: [0, 10],
};

/** Pictures that all turn together. */
export function cloudPictures(scenes: Record<string, Cloud[]>, frame?: string): HTMLElement[] {
  const turn = usualTurn();
  const repaints: (() => void)[] = [];
  const turnBy = ([x, y]: number[]): void => {
    turn.yaw += x / 100;
    turn.pitch += y / 100;
    for (const repaint of repaints) repaint();
  };
  return Object.entries(scenes).map(([caption, clouds]) => {
    const canvas = make('canvas');
    repaints.push(painter(canvas, cloudPaint(clouds, frame, turn)));
    if (clouds[0][0][0].length < 3) return figure(caption, canvas);
    Object.assign(canvas, { className: 'turnable', tabIndex: 0 });
    canvas.onpointerdown = ({ pointerId }) => canvas.setPointerCapture(pointerId);
    canvas.onpointermove = ({ buttons, movementX, movementY }) =>
      buttons && turnBy([movementX, movementY]);
    canvas.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      turnBy(ARROWS[event.key]);
    };
    return figure(`${caption} (drag to turn)`, canvas);
  });
}
