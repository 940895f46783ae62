import type { Command } from 'commander';
import { type DistanceMatrix, distanceMatrix, type MatchOptions, type Shape } from '../../index.js';
import { float32Text, textCell } from '../../io/text/csv.js';
import { replaceFile } from '../../io/write-file.js';
import { type FileFlags, Files } from '../files.js';
import { rerankFlag, withMatchFlags } from '../flags.js';
import { withProgress } from '../progress.js';
import { print } from '../terminal.js';

function rowText({ data, columns }: DistanceMatrix, row: number): string {
  return Array.from(data.subarray(row * columns, (row + 1) * columns), float32Text).join(',');
}

const namesOf = (shapes: Shape[]): string[] => shapes.map((shape) => shape.name ?? '');

// Both forms go out a row at a time: a large matrix does not fit in one string.
function* asCsv(matrix: DistanceMatrix, queries: string[], templates: string[]): Generator<string> {
  yield `${['query', ...templates.map(textCell)].join(',')}\n`;
  for (const [row, name] of queries.entries()) yield `${textCell(name)},${rowText(matrix, row)}\n`;
}

function* asJson(
  matrix: DistanceMatrix,
  queries: string[],
  templates: string[],
): Generator<string> {
  const { rows, columns } = matrix;
  yield `${JSON.stringify({ rows, columns, queries, templates }).slice(0, -1)},"data":[`;
  for (let row = 0; row < rows && columns; row++) yield (row ? ',' : '') + rowText(matrix, row);
  yield ']}\n';
}

export function addMatrix(program: Command): void {
  const command = program
    .command('matrix')
    .description('score every pair of shapes')
    .argument('<shapes>', 'a folder, a file,label list, or a file of many shapes')
    .option('--against <shapes>', 'the templates (default: the same shapes)')
    .addOption(rerankFlag())
    .option('--out <file>', 'write CSV, or JSON if the name ends in .json, instead of printing');
  withMatchFlags(command).action(
    async (source: string, flags: FileFlags & MatchOptions & { against?: string }) => {
      const files = new Files(flags);
      const queries = await files.shapes(source);
      const against = flags.against === undefined ? undefined : await files.shapes(flags.against);
      await files.checkOutputs();
      const matrix = await withProgress('Matching', (onProgress) =>
        distanceMatrix(queries, { ...flags, against, onProgress }),
      );
      const parts = [matrix, namesOf(queries), namesOf(against ?? queries)] as const;
      if (flags.out)
        await replaceFile(flags.out, (/\.json$/i.test(flags.out) ? asJson : asCsv)(...parts));
      if (flags.json || !flags.out) await print((flags.json ? asJson : asCsv)(...parts));
    },
  );
}
