import type { Command } from 'commander';
import type { Classification, ClassifyOptions, Shape, ShapeIndex } from '../../index.js';
import { textCell } from '../../io/text/csv.js';
import { replaceFile } from '../../io/write-file.js';
import { Task } from '../../support/task.js';
import { type FileFlags, Files } from '../files.js';
import { fileFlag, parseNumberFlag, withMatchFlags } from '../flags.js';
import { shapesOfCollection, withCollection } from '../indexes.js';
import { withProgress } from '../progress.js';
import { type QueueFlags, withQueue, withQueueFlags } from '../queued.js';
import { json, print, table } from '../terminal.js';

type Flags = FileFlags & QueueFlags & ClassifyOptions & { in: string };

async function classifyAll(
  index: ShapeIndex,
  queries: Shape[],
  options: ClassifyOptions,
): Promise<Classification[]> {
  const task = new Task(options);
  const results: Classification[] = [];
  let done = 0;
  const classifyOne = async ([at, query]: [number, Shape]): Promise<void> => {
    results[at] = await index.classify(query, { ...options, onProgress: undefined });
    task.report(++done, queries.length);
  };
  // Each call has a thread limit of its own, so calls side by side would pass a limit of 1.
  if (task.threads > 1) await task.forEach(queries.entries(), classifyOne);
  else for (const entry of queries.entries()) await classifyOne(entry);
  return results;
}

async function present(queries: Shape[], results: Classification[], flags: Flags): Promise<void> {
  const named = results.map((result, at) => ({ query: queries[at].name ?? '', ...result }));
  const rows = (cell: (text: string) => string, unknown: string): string[][] => [
    ['query', 'label', 'distance', 'margin', 'nearest'],
    ...named.map(({ query, label, distance, margin, name }) => [
      cell(query),
      cell(label ?? unknown),
      distance.toFixed(4),
      margin?.toFixed(4) ?? '',
      cell(name),
    ]),
  ];
  if (flags.out)
    await replaceFile(
      flags.out,
      rows(textCell, '').map((row) => `${row.join(',')}\n`),
    );
  if (flags.json) await print(json(named));
  else if (!flags.out) await print(table(rows(String, '(unknown)')));
}

export function addClassify(program: Command): void {
  const command = program
    .command('classify')
    .description('give each shape the label of its nearest in a collection')
    .argument('<queries>', 'a folder, a list, or a file of one or many shapes')
    .requiredOption('--in <collection>', 'an index, or shapes with labels')
    .option('--max-distance <d>', 'beyond this, the label is unknown', parseNumberFlag)
    .option('--exact', 'score every shape, and not only a shortlist')
    .addOption(fileFlag('--out <file>', 'write a table instead of printing', ['csv']));
  withMatchFlags(withQueueFlags(command)).action(async (source: string, flags: Flags) => {
    const files = new Files(flags);
    const queries = await files.shapes(source);
    await withQueue(flags, async (queued) => {
      const match = async (
        run: (options: ClassifyOptions) => Promise<Classification[]>,
      ): Promise<void> => {
        await files.checkOutputs();
        await present(
          queries,
          await withProgress('Matching', (onProgress) => run({ ...flags, onProgress })),
          flags,
        );
      };
      if (!queued)
        return withCollection(flags.in, files, flags, (index) =>
          match((options) => classifyAll(index, queries, options)),
        );
      const against = await shapesOfCollection(flags.in, files);
      return match((options) =>
        queued.library.classify(queries, { ...options, ...queued.options, against }),
      );
    });
  });
}
