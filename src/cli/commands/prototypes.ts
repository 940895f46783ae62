import { existsSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import type { Command } from 'commander';
import { type PrototypeOptions, type Shape, ShapefitError, selectPrototypes } from '../../index.js';
import { isFolder } from '../../io/folder.js';
import { locate } from '../../io/read-shapes.js';
import { extensionOf } from '../../io/registry.js';
import { textCell } from '../../io/text/csv.js';
import { replaceFile } from '../../io/write-file.js';
import { type FileFlags, Files } from '../files.js';
import { fileFlag, parseNumberFlag, withMatchFlags } from '../flags.js';
import { withProgress } from '../progress.js';
import { jsonArray, print, table } from '../terminal.js';

/** A shape's file, as a list at `out` must name it. */
function listed({ name = '' }: Shape, folder: string, source: string, out: string): string {
  const file = name === source ? resolve(source) : locate(folder, name);
  if (!existsSync(file))
    throw new ShapefitError(
      'INVALID_OPTION',
      `a list cannot name ${name}, which is one of a file's many; write to a .json file`,
    );
  return relative(dirname(resolve(out)), file)
    .replaceAll(sep, '/')
    .replace(/^(?=[\s=+\-@#])/, './');
}

export function addPrototypes(program: Command): void {
  const command = program
    .command('prototypes')
    .description('choose a few shapes that stand for all')
    .argument('<shapes>', 'a folder, a file,label list, or a file of many shapes')
    .option(
      '--clusters <k>',
      'how many clusters (default: one a label, and at least 3)',
      parseNumberFlag,
    )
    .addOption(
      fileFlag('--out <file>', 'write a file,label list, or the shapes themselves', [
        'csv',
        'txt',
        'json',
      ]),
    );
  withMatchFlags(command).action(async (source: string, flags: FileFlags & PrototypeOptions) => {
    const files = new Files(flags);
    const shapes = await files.shapes(source);
    await files.checkOutputs();
    const { out } = flags;
    const folder = (await isFolder(source)) ? source : dirname(source);
    const paths = new Map(
      out && extensionOf(out) !== 'json'
        ? shapes.map((shape) => [shape, listed(shape, folder, source, out)])
        : [],
    );
    const chosen = await withProgress('Matching', (onProgress) =>
      selectPrototypes(shapes, { ...flags, onProgress }),
    );
    const lines = chosen.map(
      (shape) => `${textCell(paths.get(shape) ?? '')},${textCell(shape.label ?? '')}\n`,
    );
    if (out) await replaceFile(out, paths.size ? ['file,label\n', ...lines] : jsonArray(chosen));
    await print(
      flags.json
        ? jsonArray(chosen)
        : table([['label', 'name'], ...chosen.map(({ name = '', label = '' }) => [label, name])]),
    );
  });
}
