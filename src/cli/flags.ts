// Flags that several commands share.
import { type Command, InvalidArgumentError, Option } from 'commander';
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

export function withCommonFlags(command: Command): Command {
  return command
    .option('--threads <n>', 'the most threads to use (default: all cores)', parseNumberFlag)
    .option('--json', "print the library's result as JSON")
    .addOption(new Option('--decimal <mark>', 'the decimal mark in text files').choices(['.', ',']))
    .option('--limits <name=n>', 'raise a limit on input, such as pixels=1e9', parseLimit);
}

export function withMatchFlags(command: Command): Command {
  withCommonFlags(command)
    .addOption(
      new Option('--method <name>', `how to measure (default: ${DEFAULT_METHOD})`).choices(METHODS),
    )
    .option('--no-mirror', 'tell a shape from its mirror image')
    .option('--open', 'read columns of numbers as open strokes')
    .option('--skip-bad', 'name bad files in a folder or list, and go on without them')
    .optionsGroup("The paper's settings:");
  for (const [name, { about, fallback }] of Object.entries(SETTINGS)) {
    const flag = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    const help = `${about} (default: ${Number(fallback.toPrecision(3))})`;
    command.option(`--${flag} <n>`, help, parseNumberFlag);
  }
  return command;
}

export function plotFlag(what: string): Option {
  return new Option('--plot <file>', `draw ${what} to an SVG or PNG file`).argParser((file) => {
    if (/\.(svg|png)$/i.test(file)) return file;
    throw new InvalidArgumentError('Expected a name that ends in .svg or .png.');
  });
}
