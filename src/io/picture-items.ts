import { Shape } from '../geometry/shape.js';
import { BACKGROUNDS, type Picture, pictureField } from '../raster/picture.js';
import { labelledRegions, separateObjects } from '../raster/regions.js';
import { traceSilhouette } from '../raster/trace.js';
import { choiceOption } from '../support/options.js';
import type { Input, Item } from './format.js';

export async function itemsInPicture(picture: Picture, { task, options }: Input): Promise<Item[]> {
  const split = choiceOption('split', options.split, false, [false, true, 'objects', 'labels']);
  const background = choiceOption('background', options.background, undefined, BACKGROUNDS);
  const whole = (): ReturnType<typeof pictureField> => pictureField(picture, background);
  const regions =
    split === 'labels'
      ? await task.run(labelledRegions(picture, background))
      : split
        ? await task.run(separateObjects(await task.run(whole())))
        : [{ id: undefined, field: whole }];
  return regions.map(({ id, field }) => ({
    id,
    shape: async () =>
      Shape.fromRings(await task.run(traceSilhouette(await task.run(field()))), { frame: 'image' }),
  }));
}
