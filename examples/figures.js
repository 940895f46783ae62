// Sample silhouettes, drawn from limbs that bend a little differently each time.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';

// A limb is [x, y, direction in degrees, length, thickness].
const BODIES = {
  hand: [
    [0, 28, -90, 26, 62],
    [-24, 2, -112, 56, 13],
    [-9, -6, -96, 72, 14],
    [8, -6, -82, 78, 15],
    [22, 0, -66, 68, 15],
    [22, 34, -18, 54, 17],
  ],
  fish: [
    [-18, 0, 0, 62, 54],
    [-62, 0, 0, 60, 20],
    [-60, 0, -138, 44, 15],
    [-60, 0, 142, 36, 15],
    [14, -18, -128, 42, 16],
    [22, 18, 125, 28, 12],
  ],
  dog: [
    [-42, 0, 0, 74, 40],
    [34, -6, -58, 40, 24],
    [54, -42, 12, 30, 22],
    [36, 8, 80, 58, 12],
    [20, 8, 104, 58, 12],
    [-36, 8, 78, 58, 12],
    [-50, 8, 106, 58, 12],
    [-54, -8, -132, 40, 8],
  ],
  key: [
    [-62, 0, 0, 2, 70],
    [-40, 0, 0, 130, 17],
    [84, 0, 90, 30, 13],
    [58, 0, 90, 22, 13],
  ],
};

/** A fixed stand-in for a random number from -1 to 1. */
const wobble = (copy, index) => Math.sin(12.9 * copy * (index + 1) + 4.1 * copy * copy);

function drawing(limbs, copy) {
  const lines = limbs.map(([x, y, direction, length, thickness], index) => {
    const angle = ((direction + 9 * wobble(copy, index)) * Math.PI) / 180;
    const reach = length * (1 + 0.12 * wobble(copy, index + 20));
    const step = `${reach * Math.cos(angle)} ${reach * Math.sin(angle)}`;
    return `<path d="M${x} ${y}l${step}" stroke-width="${thickness}"/>`;
  });
  const size = 1 + 0.15 * wobble(copy, 40);
  const pose = `rotate(${35 * copy}) scale(${copy % 2 ? -size : size} ${size}) skewX(${9 * wobble(copy, 41)})`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="300" viewBox="-150 -150 300 300">
    <g transform="${pose}" stroke="black" stroke-linecap="round">${lines.join('')}</g></svg>`;
}

/** Writes `copies` PNG files of each class into a subfolder named after it. */
export async function drawFigures(folder, copies) {
  for (const [label, limbs] of Object.entries(BODIES)) {
    await mkdir(join(folder, label), { recursive: true });
    for (let copy = 0; copy < copies; copy++) {
      await sharp(Buffer.from(drawing(limbs, copy)))
        .flatten({ background: 'white' })
        .toFile(join(folder, label, `${label}-${copy}.png`));
    }
  }
}
