// Screenshots and scanned figures have a thin frame or a clear margin, which is not the object.
import type { Picture } from './picture.js';

const TOLERANCE = 12;

export interface Framed {
  inside: Picture;
  inset: number;
}

/** Undefined unless the picture has a frame of one colour, round a ground of another. */
export function insideFrame(picture: Picture): Framed | undefined {
  const { width, height, channels, data } = picture;
  const hasAlpha = channels % 2 === 0;
  const at = (x: number, y: number): number => (y * width + x) * channels;
  const isClear = (pixel: number): boolean => hasAlpha && data[pixel + channels - 1] === 0;
  const differ = (a: number, b: number): boolean => {
    for (let channel = 0; channel < channels && !(isClear(a) && isClear(b)); channel++) {
      if (Math.abs(data[a + channel] - data[b + channel]) > TOLERANCE) return true;
    }
    return false;
  };
  const isEven = (inset: number): boolean => {
    const [right, bottom, corner] = [width - 1 - inset, height - 1 - inset, at(inset, inset)];
    for (let x = inset; x <= right; x++)
      if (differ(at(x, inset), corner) || differ(at(x, bottom), corner)) return false;
    for (let y = inset; y <= bottom; y++)
      if (differ(at(inset, y), corner) || differ(at(right, y), corner)) return false;
    return true;
  };
  const side = Math.min(width, height);
  let inset = 1;
  while (inset <= 0.03 * side && !differ(at(inset, inset), 0)) inset++;
  const ground = at(inset, inset);
  // A light margin round a dark plate is just a close crop, and so is a wide dark one.
  const isFrame =
    isClear(0) || (data[0] < data[ground] && (data[0] > TOLERANCE || inset <= 0.015 * side));
  if (inset > 0.03 * side || !isFrame || !isEven(0) || !isEven(inset)) return undefined;

  const inside = {
    ...picture,
    width: width - 2 * inset,
    height: height - 2 * inset,
    data: data.slice(),
  };
  const row = inside.width * channels;
  let drawnOn = false;
  for (let y = 0; y < inside.height; y++) {
    const start = at(inset, inset + y);
    inside.data.copyWithin(y * row, start, start + row);
    for (let pixel = start; !drawnOn && pixel < start + row; pixel += channels)
      drawnOn = !isClear(pixel) && differ(pixel, ground);
  }
  return drawnOn ? { inside, inset } : undefined;
}
