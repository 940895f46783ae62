import type { Command } from 'commander';
import { type Comparison, compare, type MatchOptions } from '../../index.js';
import { plotComparison } from '../../plot/comparison.js';
import { type FileFlags, Files } from '../files.js';
import { plotFlag, withMatchFlags } from '../flags.js';
import { json, matrixRows, print, table } from '../terminal.js';

function summary({ distance, mirrored, scores, transform }: Comparison): string[] {
  return table([
    ['distance', distance.toFixed(4)],
    ['mirrored', mirrored ? 'yes' : 'no'],
    ...Object.entries(scores).map(([name, value]) => [name, value.toFixed(4)]),
    ...matrixRows('affine', transform),
  ]);
}

export function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('tell how alike two shapes are, and how the first maps onto the second')
    .argument('<query>', 'a file with one shape, or FILE#ID')
    .argument('<template>', 'likewise')
    .addOption(plotFlag('the outlines, their matches and each fit'));
  withMatchFlags(command).action(
    async (queryFile: string, templateFile: string, flags: FileFlags & MatchOptions) => {
      const files = new Files(flags);
      const query = await files.shape(queryFile);
      const template = await files.shape(templateFile);
      await files.checkOutputs();
      const comparison = await compare(query, template, flags);
      await files.plot(() => plotComparison(query, template, comparison));
      await print(flags.json ? json(comparison) : summary(comparison));
    },
  );
}
