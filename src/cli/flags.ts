// Flags that several commands share.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { extensionOf } from '../io/registry.js';
import { BACKGROUNDS } from '../raster/picture.js';
import { DEFAULT_METHOD, METHODS } from '../recognition/methods.js';
import { SETTINGS } from '../recognition/settings.js';
import { DEFAULT_LIMITS, type Limits } from '../support/limits.js';

export function parseNumberFlag(value: string): number {
  if (value.trim() && !Number.isNaN(Number(value))) return Number(value);
  throw new InvalidArgumentError('Expected a number.');
}

function parseLimit(value: string, others: Partial<Limits> = {}): Partial<Limits> {
  const [name, amount = ''] = value.split('=');
  if (Object.hasOwn(DEFAULT_LIMITS, name)) return { ...others, [name]: parseNumberFlag(amount) };
  throw new InvalidArgumentError(`Expected one of ${Object.keys(DEFAULT_LIMITS).join(', ')}.`);
}

export const threadsFlag = (): Option =>
  new Option('--threads <n>', 'the most threads to use (default: all cores)').argParser(
    parseNumberFlag,
  );
export const limitsFlag = (): Option =>
  new Option('--limits <name=n>', 'raise a limit on input, such as pixels=1e9').argParser(
    parseLimit,
  );

function withCommonFlags(command: Command): Command {
  return command
    .addOption(threadsFlag())
    .option('--json', "print the library's result as JSON")
    .addOption(new Option('--decimal <mark>', 'the decimal mark in text files').choices(['.', ',']))
    .addOption(
      new Option('--background <side>', "an image's background (default: its border's)").choices(
        BACKGROUNDS,
      ),
    )
    .addOption(
      new Option('--split <by>', 'make several shapes of one image').choices(['objects', 'labels']),
    )
    .option('--scale', "apply a TPS file's SCALE")
    .addOption(limitsFlag());
}

export function withShapesFlags(command: Command): Command {
  return withCommonFlags(command)
    .option('--open', 'read every outline as an open stroke')
    .option('--skip-bad', 'name bad files and shapes, and go on without them');
}

export const rerankFlag = (): Option =>
  new Option('--rerank', 'draw shapes together that share neighbours');

export function withMatchFlags(command: Command): Command {
  withShapesFlags(command)
    .addOption(
      new Option('--method <name>', `how to measure (default: ${DEFAULT_METHOD})`).choices(METHODS),
    )
    .option('--no-mirror', 'tell a shape from its mirror image')
    .optionsGroup("The paper's settings, for shape-context, correntropy and combined:");
  for (const [name, { about, fallback }] of Object.entries(SETTINGS)) {
    const flag = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    const help = `${about} (default: ${Number(fallback.toPrecision(3))})`;
    command.option(`--${flag} <n>`, help, parseNumberFlag);
  }
  return command;
}

export function withPointFlags(command: Command): Command {
  return withCommonFlags(command)
    .option('--dimension <n>', 'how many unnamed columns are coordinates', parseNumberFlag)
    .option('--ascii', 'write PLY as text');
}

export function fileFlag(flag: string, about: string, extensions: string[]): Option {
  const endings = extensions.map((extension) => `.${extension}`).join(' ');
  return new Option(flag, `${about} (${endings})`).argParser((file) => {
    if (extensions.includes(extensionOf(file))) return file;
    throw new InvalidArgumentError(`Expected a name that ends in one of ${endings}`);
  });
}

export function plotFlag(what: string): Option {
  return fileFlag('--plot <file>', `draw ${what}`, ['svg', 'png']);
}
