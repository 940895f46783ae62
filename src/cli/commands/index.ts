import { stat } from 'node:fs/promises';
import type { Command } from 'commander';
import { FORMAT_VERSION } from '../../collection/layout.js';
import { type AddOptions, type Shape, ShapefitError, type ShapeLike } from '../../index.js';
import { bytesOf } from '../../io/source.js';
import { replaceFile } from '../../io/write-file.js';
import { show } from '../../support/errors.js';
import { inFile } from '../../support/in-file.js';
import { type FileFlags, Files } from '../files.js';
import { fileFlag, withShapesFlags } from '../flags.js';
import { withIndex } from '../indexes.js';
import { withProgress } from '../progress.js';
import { json, jsonArray, print, table } from '../terminal.js';

type Flags = FileFlags & AddOptions & { keepNames?: boolean };

function readExport(path: string, flags: Flags): Promise<ShapeLike[]> {
  return inFile(path, async () => {
    const { parseJson } = await import('../../io/formats/json.js');
    return [parseJson(await bytesOf(path, flags))].flat() as ShapeLike[];
  });
}

function checkApart(sources: string[], sets: Shape[][]): void {
  const origins = new Map<string | undefined, string>();
  for (const [at, source] of sources.entries()) {
    for (const { name } of sets[at]) {
      if (!origins.has(name)) origins.set(name, source);
      if (origins.get(name) === source) continue;
      throw new ShapefitError(
        'NAME_TAKEN',
        `${origins.get(name)} and ${source} both have a shape named ${show(name)}; add the folder that holds them both, which also gives labels`,
      );
    }
  }
}

async function add(path: string, sources: string[], flags: Flags): Promise<void> {
  const files = new Files(flags);
  const sets: ShapeLike[][] = [];
  for (const source of sources)
    sets.push(await (flags.keepNames ? readExport(source, flags) : files.shapes(source)));
  if (!flags.keepNames) checkApart(sources, sets as Shape[][]);
  await withIndex(path, { ...flags, create: true }, async (index) => {
    const counts = await withProgress('Adding', (onProgress) =>
      index.add(sets.flat(), { ...flags, onProgress }),
    );
    const result = { ...counts, size: index.size };
    await print(flags.json ? json(result) : table(Object.entries(result)));
  });
}

function remove(path: string, names: string[], flags: Flags): Promise<void> {
  return withIndex(path, {}, async (index) => {
    for (const name of names) {
      if (await index.get(name)) continue;
      throw new ShapefitError(
        'INVALID_ARGUMENT',
        `no shape is named ${show(name)}, so none was removed`,
        { file: path },
      );
    }
    const result = { removed: await index.remove(names), size: index.size };
    await print(flags.json ? json(result) : table(Object.entries(result)));
  });
}

function info(path: string, flags: Flags & { verify?: boolean }): Promise<void> {
  return withIndex(path, {}, async (index) => {
    if (flags.verify) await index.verify();
    const facts = { size: index.size, bytes: (await stat(path)).size, version: FORMAT_VERSION };
    const labels = [...index.labels()];
    if (flags.json) return print(json({ ...facts, labels: Object.fromEntries(labels) }));
    const shown = labels.slice(0, 20).map(([label, count]) => [`  ${label}`, count]);
    await print(
      table([
        ...Object.entries(facts),
        ['labels', labels.length],
        ...shown,
        ...(labels.length > 20 ? [['  ...']] : []),
      ]),
    );
  });
}

function exportShapes(path: string, flags: Flags): Promise<void> {
  const files = new Files(flags);
  files.noteInput(path);
  return withIndex(path, {}, async (index) => {
    await files.checkOutputs();
    const text = jsonArray(index.shapes());
    await (flags.out ? replaceFile(flags.out, text) : print(text));
  });
}

export function addIndex(program: Command): void {
  const index = program.command('index').description('keep shapes in a file that can be searched');
  const command = (name: string, about: string): Command =>
    index.command(name).description(about).argument('<index>', 'the index file');
  const JSON_FLAG = ['--json', 'print JSON'] as const;
  withShapesFlags(command('add', 'add shapes, all or none; this makes the index if need be'))
    .argument('<shapes...>', 'folders, file,label lists, or files of shapes')
    .option('--replace', 'let a shape take the place of another with its name')
    .option('--keep-names', 'the files are from index export: keep the names in them')
    .action(add);
  command('remove', 'remove shapes by name')
    .argument('<names...>')
    .option(...JSON_FLAG)
    .action(remove);
  command('info', 'count the shapes and labels')
    .option('--verify', 'read every record, and test its checksum')
    .option(...JSON_FLAG)
    .action(info);
  command('export', 'print every shape, as JSON')
    .addOption(fileFlag('--out <file>', 'write them instead', ['json']))
    .option(...JSON_FLAG)
    .action(exportShapes);
}
