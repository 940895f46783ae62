import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';

export const command = join(import.meta.dirname, '../../dist/cli/main.js');

/** `said` waits for the process's output to match. */
export function start(program, args, options) {
  const child = spawn(program, args, options);
  const streams = { stdout: '', stderr: '' };
  for (const name of Object.keys(streams)) {
    child[name]?.on('data', (data) => {
      streams[name] += data;
      child.emit('output');
    });
  }
  const ended = once(child, 'close').then(([status]) => ({ status, ...streams }));
  const stop = (signal = 'SIGKILL') => {
    child.kill(signal);
    return ended;
  };
  const said = async (pattern) => {
    for (;;) {
      const output = streams.stdout + streams.stderr;
      if (pattern.test(output)) return pattern.exec(output);
      if ('status' in (await Promise.race([once(child, 'output'), ended])))
        throw new Error(`it ended, and said: ${output}`);
    }
  };
  return { pid: child.pid, ended, stop, said };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** It saves nothing, so a restart loses everything. */
export const redisArguments = (port) => ['--port', port, '--bind', '127.0.0.1', '--save', ''];
