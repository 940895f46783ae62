// Shapes and points on a canvas.
import type { Point, ShapeData } from './api.js';
import { make } from './dom.js';

export const [MOVING, FIXED] = ['#d55e00', '#0072b2'];

export type Pen = CanvasRenderingContext2D;
export type Paint = (pen: Pen, width: number, height: number) => void;
export type View = (point: Point) => Point;

/** Paints whenever the canvas changes size, and whenever the result is called. */
export function painter(canvas: HTMLCanvasElement, paint: Paint): () => void {
  const repaint = (): void => {
    const { clientWidth, clientHeight } = canvas;
    canvas.width = clientWidth * devicePixelRatio;
    canvas.height = clientHeight * devicePixelRatio;
    const pen = canvas.getContext('2d') as Pen;
    pen.scale(devicePixelRatio, devicePixelRatio);
    paint(pen, clientWidth, clientHeight);
  };
  new ResizeObserver(repaint).observe(canvas);
  return repaint;
}

export function figure(caption: string, canvas: HTMLCanvasElement, ...below: Node[]): HTMLElement {
  Object.assign(canvas, { role: 'img', ariaLabel: caption });
  return Object.assign(make('figure', make('figcaption', caption), canvas, ...below), {
    title: caption,
  });
}

export function picture(caption: string, paint: Paint, ...below: Node[]): HTMLElement {
  const canvas = make('canvas');
  painter(canvas, paint);
  return figure(caption, canvas, ...below);
}

export function extentOf(points: Point[], axis: number): { middle: number; size: number } {
  const low = points.reduce((least, point) => Math.min(least, point[axis]), Infinity);
  const high = points.reduce((most, point) => Math.max(most, point[axis]), -Infinity);
  return { middle: (low + high) / 2, size: high - low };
}

/** Fits the points in without stretching them. Only an image's y runs down the page. */
export function viewOf(
  points: Point[],
  width: number,
  height: number,
  frame?: string,
  left = 0,
): View {
  const [x, y] = [extentOf(points, 0), extentOf(points, 1)];
  const shrink = frame === 'geographic' ? Math.cos((y.middle * Math.PI) / 180) : 1;
  const scale = Math.min((width - 20) / (shrink * x.size), (height - 20) / y.size);
  const down = frame === 'image' ? scale : -scale;
  return (point) => [
    left + width / 2 + shrink * scale * (point[0] - x.middle),
    height / 2 + down * (point[1] - y.middle),
  ];
}

export function drawLines(
  pen: Pen,
  { rings, closed }: ShapeData,
  view: View,
  colour: string,
  width = 1.8,
): void {
  pen.beginPath();
  for (const ring of rings) {
    for (const [at, [x, y]] of ring.map(view).entries()) pen[at ? 'lineTo' : 'moveTo'](x, y);
    if (closed) pen.closePath();
  }
  Object.assign(pen, {
    strokeStyle: colour,
    fillStyle: `${colour}20`,
    lineWidth: width,
    lineJoin: 'round',
  });
  if (closed) pen.fill('evenodd');
  pen.stroke();
}

export function drawDots(pen: Pen, points: Point[], view: View, colour: string): void {
  const size = points.length > 500 ? 1.8 : 3.5;
  pen.fillStyle = `${colour}b0`;
  for (const [x, y] of points.map(view)) pen.fillRect(x - size / 2, y - size / 2, size, size);
}

export const shapePaint =
  (shape: ShapeData, colour: string): Paint =>
  (pen, width, height) =>
    drawLines(pen, shape, viewOf(shape.rings.flat(), width, height, shape.frame), colour);
