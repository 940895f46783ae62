// Lints all code. With --fix it also formats. clang-tidy needs a build's compile commands.
import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './build-addon.js';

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
  // The variants share their source, so the last one built stands for both.
  const commands = JSON.parse(readFileSync(join(root, 'build/release/compile_commands.json')));
  const units = [...new Map(commands.map((command) => [command.file, command])).values()];
  mkdirSync(join(root, 'build/tidy'), { recursive: true });
  writeFileSync(join(root, 'build/tidy/compile_commands.json'), JSON.stringify(units));
  await Promise.all(
    units.map(({ file }) => run('clang-tidy-19', '--quiet', '-p', 'build/tidy', file)),
  );
}
