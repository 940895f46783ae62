import { Shape } from '../../geometry/shape.js';
import { type Picture, pictureField } from '../../raster/picture.js';
import { traceSilhouette } from '../../raster/trace.js';
import type { Contents, Input } from '../format.js';

export async function shapesInPicture(picture: Picture, { task }: Input): Promise<Contents> {
  const rings = await task.run(traceSilhouette(await task.run(pictureField(picture))));
  return { shapes: [Shape.fromRings(rings, { frame: 'image' })] };
}
