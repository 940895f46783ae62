import { join } from 'node:path';
import sharp from 'sharp';
import { seeded } from './random.js';

/** Reads each black-on-white image again, turned, scaled by 0.7 to 2, and half the time mirrored. */
export async function readPosed({ readShape }, folder, shapes, seed) {
  const random = seeded(seed);
  const posed = [];
  for (const { name, label } of shapes) {
    const angle = random.between(0, 2 * Math.PI);
    const scale = 0.7 * (2 / 0.7) ** random();
    const flip = random() < 0.5 ? -1 : 1;
    const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
    const padded = await sharp(join(folder, name))
      .extend({ top: 4, left: 4, bottom: 4, right: 4, background: 'white' })
      .toBuffer();
    const turned = sharp(padded).affine([flip * cos, -sin, flip * sin, cos], {
      background: 'white',
    });
    posed.push(await readShape(await turned.png().toBuffer(), { name, label }));
  }
  return posed;
}
