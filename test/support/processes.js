import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { root } from './scratch.js';

export const isInstalled = (program) => !spawnSync(program, ['--version']).error;

/** A process that lasts for at most one test. `said` waits for its output to match. */
export function start(program, args, options) {
  const child = spawn(program, args, options);
  let output = '';
  const streams = { stdout: '', stderr: '' };
  for (const name of Object.keys(streams)) {
    child[name].on('data', (data) => {
      output += data;
      streams[name] += data;
      child.emit('output');
    });
  }
  const ended = once(child, 'close').then(([status]) => ({ status, ...streams }));
  const stop = (signal = 'SIGKILL') => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(() => stop());
  const said = async (pattern) => {
    while (!pattern.test(output)) {
      if ('status' in (await Promise.race([once(child, 'output'), ended])))
        throw new Error(`it ended, and said: ${output}`);
    }
    return pattern.exec(output);
  };
  return { ended, stop, said };
}

export const startCommand = (line, options, home = root) =>
  start(process.execPath, [join(home, 'dist/cli/main.js'), ...line.split(' ')], options);

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
