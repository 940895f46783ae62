import { type Command, Option } from 'commander';
import { identity } from '../../geometry/matrix.js';
import { joined } from '../../geometry/point-set.js';
import {
  type PointSet,
  type RegisterOptions,
  type Registration,
  register,
  Shape,
} from '../../index.js';
import { POINT_EXTENSIONS } from '../../io/write-points.js';
import { drawableRings } from '../../plot/panel.js';
import { type Plotted, plotRegistration } from '../../plot/registration.js';
import { REGISTRATION_METHODS } from '../../registration/options.js';
import { TRANSFORM_KINDS } from '../../transform/kinds.js';
import { type FileFlags, Files } from '../files.js';
import { fileFlag, parseNumberFlag, plotFlag, withPointFlags } from '../flags.js';
import { withProgress } from '../progress.js';
import { json, matrixRows, note, print, table } from '../terminal.js';

type Flags = FileFlags &
  Omit<RegisterOptions, 'initial' | 'landmarks'> & { initial?: string; landmarks?: string };

function summary({ transform, overlap, rmse, maxDistance, converged }: Registration): string[] {
  return table([
    ['converged', converged ? 'yes' : 'no'],
    ['overlap', `${(100 * overlap).toFixed(1)}% within ${maxDistance.toPrecision(3)}`],
    ['rmse', rmse?.toPrecision(4) ?? 'none'],
    ...matrixRows(transform.matrix ? transform.kind : 'affine stage', transform),
  ]);
}

const verticesOf = (input: PointSet | Shape): PointSet =>
  input instanceof Shape ? joined(input.rings) : input;

function plotted(input: PointSet | Shape, name: string): Plotted {
  return input instanceof Shape
    ? { points: joined(drawableRings(input)), name, frame: input.frame }
    : { points: input, name };
}

async function initialOf(
  files: Files,
  initial: string | undefined,
  dimension: number,
): Promise<RegisterOptions['initial']> {
  if (initial === undefined || initial === 'centroids') return initial;
  return initial === 'identity' ? identity(dimension) : files.transform(initial);
}

export function addRegister(program: Command): void {
  const command = program
    .command('register')
    .description('find the transform that brings one set of points onto another')
    .argument('<moving>', 'a file of points, or a shape')
    .argument('<fixed>', 'likewise')
    .addOption(
      new Option('--transform <kind>', 'what to fit (default: rigid)').choices(TRANSFORM_KINDS),
    )
    .addOption(
      new Option('--method <name>', 'how to fit it (default: auto)').choices(REGISTRATION_METHODS),
    )
    .option('--mirror', 'allow the transform to mirror')
    .option('--initial <start>', 'refine from a saved transform, "identity" or "centroids"')
    .option('--landmarks <file>', 'two columns of indices from 0: moving, then fixed')
    .option(
      '--max-distance <d>',
      'how near a partner must be, for overlap and rmse',
      parseNumberFlag,
    )
    .addOption(fileFlag('--out <file>', 'write the moved points', POINT_EXTENSIONS))
    .option('--save <file>', 'write the transform as JSON')
    .addOption(plotFlag('the sets before and after'));
  withPointFlags(command).action(async (movingFile: string, fixedFile: string, flags: Flags) => {
    const files = new Files(flags);
    let [moving, fixed] = [
      await files.pointsOrShape(movingFile),
      await files.pointsOrShape(fixedFile),
    ];
    if (fixed instanceof Shape && !(moving instanceof Shape))
      moving = await files.besideShape(movingFile, moving);
    else if (moving instanceof Shape && !(fixed instanceof Shape))
      fixed = await files.besideShape(fixedFile, fixed);
    const initial = await initialOf(files, flags.initial, verticesOf(moving).dimension);
    const landmarks =
      flags.landmarks === undefined
        ? undefined
        : await files.landmarks(flags.landmarks, [moving, fixed]);
    await files.checkOutputs();
    const fit = await withProgress('Registering', (onProgress) =>
      register(moving, fixed, { ...flags, initial, landmarks, onProgress }),
    );
    if (!fit.converged) note('the fit did not converge, or is no better than chance');
    await files.writePoints(() => fit.transform.apply(verticesOf(moving)));
    await files.save(fit.transform);
    await files.plot(() =>
      plotRegistration(plotted(moving, movingFile), plotted(fixed, fixedFile), fit),
    );
    await print(flags.json ? json(fit) : summary(fit));
  });
}
