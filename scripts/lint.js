// Lints all code. With --fix it also formats. clang-tidy needs a build's compile commands.
import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './programs.js';

const fix = process.argv.includes('--fix');

function run(program, ...args) {
  return new Promise((resolve) => {
    const child = spawn(program, args, { cwd: root, stdio: 'inherit' });
    child.on('error', () => console.error(`Linting needs ${program}, which is not on the PATH.`));
    child.on('close', (status) => {
      if (status !== 0) process.exitCode = 1;
      resolve();
    });
  });
}

const nativeFiles = ['cpp', 'binding', 'bench'].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((file) => /\.[ch]pp$/.test(file))
    .map((file) => join(folder, file)),
);
const biome = 'node_modules/@biomejs/biome/bin/biome';
await run(process.execPath, biome, 'check', '--error-on-warnings', ...(fix ? ['--write'] : []));
await run('clang-format-19', ...(fix ? ['-i'] : ['--dry-run', '--Werror']), ...nativeFiles);

if (!fix) {
  // One unit with all the source pays for Eigen once, and two processes share the checks. The
  // variants share their source, so the last one built stands for both.
  const commands = JSON.parse(readFileSync(join(root, 'build/release/compile_commands.json')));
  const { file, command, directory } = commands.at(-1);
  const unit = join(root, 'build/tidy/all.cpp');
  const sources = [...new Set(commands.map((entry) => entry.file))];
  mkdirSync(dirname(unit), { recursive: true });
  writeFileSync(unit, sources.map((source) => `#include "${source}"\n`).join(''));
  const entry = { directory, file: unit, command: command.replace(file, unit) };
  writeFileSync(join(dirname(unit), 'compile_commands.json'), JSON.stringify([entry]));
  const halves = ['-bugprone-*', '-clang-*,-concurrency-*,-performance-*,-m*,-readability-*'];
  await Promise.all(
    halves.map((without) =>
      run('clang-tidy-19', '--quiet', `--checks=${without}`, '-p', dirname(unit), unit),
    ),
  );
}
