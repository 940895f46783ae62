import type { Server } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { Queue } from '../support/queue.js';
import { Task } from '../support/task.js';

const MOST_TURNS = 64;

/**
 * Gives a wait for a good moment to parse a body. libuv accepts one connection in each turn of the
 * event loop, so while they keep coming the turns stay short: a health check may be among them.
 */
export function parsingTurns(server: Server): () => Promise<void> {
  const task = new Task({});
  let [accepted, seen] = [0, 0];
  server.on('connection', () => accepted++);
  const quiet = async (): Promise<void> => {
    for (let turn = 0; turn < MOST_TURNS && seen !== accepted; turn++) {
      seen = accepted;
      await setImmediate();
    }
  };
  const queue = new Queue();
  return () => queue.run(() => task.breathe().then(quiet));
}
