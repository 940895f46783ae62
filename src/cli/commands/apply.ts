import { type Command, InvalidArgumentError } from 'commander';
import { transformImage } from '../../index.js';
import { extensionOf } from '../../io/registry.js';
import { replaceFile } from '../../io/write-file.js';
import { inFullRange, PICTURE_EXTENSIONS, pictureAs } from '../../io/write-picture.js';
import { POINT_EXTENSIONS } from '../../io/write-points.js';
import { type FileFlags, Files } from '../files.js';
import { fileFlag, withPointFlags } from '../flags.js';
import { json, print } from '../terminal.js';

interface Flags extends FileFlags {
  out: string;
  inverse?: boolean;
  nearest?: boolean;
  size?: { width: number; height: number };
}

function parseSize(value: string): Flags['size'] {
  const [, width, height] = /^(\d+)[x×](\d+)$/i.exec(value)?.map(Number) ?? [];
  if (width && height) return { width, height };
  throw new InvalidArgumentError('Expected a size such as 640x480.');
}

export function addApply(program: Command): void {
  const extensions = [...POINT_EXTENSIONS, ...PICTURE_EXTENSIONS];
  const command = program
    .command('apply')
    .description('move points or an image by a saved transform')
    .argument('<transform>', 'a file from register --save, or a matrix')
    .argument('<input>', 'a file of points, or an image')
    .addOption(fileFlag('--out <file>', 'write the result', extensions).makeOptionMandatory())
    .option('--inverse', 'go from the fixed set back to the moving one')
    .option('--size <WxH>', "the new image's size (default: up to its far corner)", parseSize)
    .option('--nearest', 'do not blend pixels, as for a label image');
  withPointFlags(command).action(async (transformFile: string, input: string, flags: Flags) => {
    const files = new Files(flags);
    const saved = await files.transform(transformFile);
    const transform = flags.inverse ? saved.inverse() : saved;
    if (POINT_EXTENSIONS.includes(extensionOf(flags.out))) {
      const points = await files.points(input);
      await files.checkOutputs();
      const moved = transform.apply(points);
      await files.writePoints(() => moved);
      if (flags.json) await print(json(moved));
      return;
    }
    const picture = await files.picture(input);
    await files.checkOutputs();

    const moved = await transformImage(inFullRange(picture), transform, {
      ...flags,
      ...flags.size,
    });
    await replaceFile(flags.out, await pictureAs(flags.out, moved));
    if (flags.json) await print(json({ width: moved.width, height: moved.height }));
  });
}
