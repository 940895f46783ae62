import type { Command } from 'commander';
import { type Evaluation, evaluate, type MatchOptions } from '../../index.js';
import { plotEvaluation } from '../../plot/evaluation.js';
import { ranges } from '../../support/task.js';
import { type FileFlags, Files } from '../files.js';
import { plotFlag, rerankFlag, withMatchFlags } from '../flags.js';
import { withProgress } from '../progress.js';
import { json, print, table } from '../terminal.js';

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

function* summary(evaluation: Evaluation): Generator<string> {
  const { method, shapes, classes, correctByRank, correct, possible, confusions } = evaluation;
  yield `${shapes} shapes in ${classes} classes, by ${method}${evaluation.reranked ? ', re-ranked' : ''}\n\n`;
  for (const { start, end } of ranges(correctByRank.length, 12)) {
    const counts = correctByRank.slice(start, end);
    const ranks = counts.map((_, index) => start + index + 1);
    yield* table(
      [
        ['rank', ...ranks],
        ['correct', ...counts],
      ],
      'right',
    );
    yield '\n';
  }
  yield* table([
    ['total', `${correct} of ${possible}`],
    ['bullseye', percent(evaluation.bullseye)],
    ['nearest neighbour', percent(evaluation.nearestNeighbour)],
    ...confusions
      .slice(0, 5)
      .map(({ label, takenFor, count }, row) => [
        row ? '' : 'most confused',
        `${label} taken for ${takenFor}: ${count}`,
      ]),
  ]);
}

export function addEvaluate(program: Command): void {
  const command = program
    .command('evaluate')
    .description('measure how well labelled shapes find their own class')
    .argument('<shapes>', 'a file,label list, or a folder with a subfolder for each class')
    .addOption(rerankFlag())
    .addOption(plotFlag('the matches by rank and the confused classes'));
  withMatchFlags(command).action(async (source: string, flags: FileFlags & MatchOptions) => {
    const files = new Files(flags);
    const shapes = await files.shapes(source);
    await files.checkOutputs();
    const evaluation = await withProgress('Matching', (onProgress) =>
      evaluate(shapes, { ...flags, onProgress }),
    );
    await files.plot(() => plotEvaluation(evaluation));
    await print(flags.json ? json(evaluation) : summary(evaluation));
  });
}
