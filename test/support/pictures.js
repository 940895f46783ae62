import { encode } from 'bmp-ts';
import sharp from 'sharp';

/** Pixels 10 to 49 across and 8 to 31 down, less one corner. */
export const inObject = (x, y) => x >= 10 && x < 50 && y >= 8 && y < 32 && (x < 30 || y < 20);
export const OBJECT_BOX = [9.5, 7.5, 49.5, 31.5];

export function picture(colourAt, Type = Uint8Array, [width, height] = [64, 40]) {
  const pixels = Array.from({ length: width * height }, (_, at) =>
    colourAt(at % width, Math.floor(at / width)),
  );
  return sharp(new Type(pixels.flat()), { raw: { width, height, channels: pixels[0].length } });
}

export const twoTone = (object, background, Type) =>
  picture((x, y) => (inObject(x, y) ? object : background), Type);

export async function asBmp(image) {
  const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return encode({ data: data.swap32(), width: info.width, height: info.height, bitPP: 24 }).data;
}
