import type { Command } from 'commander';
import {
  distanceMatrix,
  type MatchOptions,
  nearestShapes,
  type Shape,
  ShapefitError,
} from '../../index.js';
import { replaceFile } from '../../io/write-file.js';
import { type FileFlags, Files } from '../files.js';
import { parseNumberFlag, rerankFlag, withMatchFlags } from '../flags.js';
import { matrixText, nearestText, rowsIn } from '../matrix-text.js';
import { withProgress } from '../progress.js';
import { type QueueFlags, withQueue, withQueueFlags } from '../queued.js';
import { print } from '../terminal.js';

type Flags = FileFlags & QueueFlags & MatchOptions & { against?: string; k?: number };
type Text = (json: boolean) => Iterable<string> | AsyncIterable<string>;

const namesOf = (shapes: Shape[]): string[] => shapes.map((shape) => shape.name ?? '');

async function matrix(source: string, flags: Flags): Promise<void> {
  const { out, json = false, k } = flags;
  if (flags.queue && out && json && k === undefined)
    throw new ShapefitError('INVALID_OPTION', 'a queue streams to one place: give --out or --json');
  const files = new Files(flags);
  const queries = await files.shapes(source);
  const against = flags.against === undefined ? undefined : await files.shapes(flags.against);
  await files.checkOutputs();
  const names = { queries: namesOf(queries), templates: namesOf(against ?? queries) };
  await withQueue(flags, async (queued) => {
    const put = async (text: Text): Promise<void> => {
      if (out) await (queued?.write ?? replaceFile)(out, text(/\.json$/i.test(out)));
      if (json || !out) await print(text(json));
    };
    const text = await withProgress<Text | undefined>('Matching', async (onProgress) => {
      const options = { ...flags, against, onProgress };
      if (k !== undefined) {
        const nearest = await (queued
          ? queued.library.nearestShapes(queries, { ...options, ...queued.options })
          : nearestShapes(queries, options));
        return (asJson) => nearestText(nearest, names, asJson);
      }
      if (queued) {
        await put((asJson) =>
          matrixText(
            queued.library.distanceRows(queries, { ...options, ...queued.options }),
            names,
            asJson,
          ),
        );
        return undefined;
      }
      const whole = await distanceMatrix(queries, options);
      return (asJson) => matrixText(rowsIn(whole), names, asJson);
    });
    if (text) await put(text);
  });
}

export function addMatrix(program: Command): void {
  const command = program
    .command('matrix')
    .description('score every pair of shapes')
    .argument('<shapes>', 'a folder, a file,label list, or a file of many shapes')
    .option('--against <shapes>', 'the templates (default: the same shapes)')
    .option('-k <n>', "keep only each shape's nearest", parseNumberFlag)
    .addOption(rerankFlag().conflicts(['k', 'queue']))
    .option('--out <file>', 'write CSV, or JSON if the name ends in .json, instead of printing');
  withMatchFlags(withQueueFlags(command)).action(matrix);
}
