// The way to the one thread that runs SQLite for every index. Orders are obeyed as they were given.
import type { Worker } from 'node:worker_threads';
import source from '#sqlite-thread';
import { notLoaded } from '../../support/errors.js';
import type { Answer, Order } from './protocol.js';

let thread: Worker | undefined;
let unsent: Order[] = [];
const waiting: PromiseWithResolvers<Answer>[] = [];

function fail(cause: unknown): void {
  thread = undefined;
  for (const { reject } of waiting.splice(0)) reject(notLoaded("SQLite's thread", cause));
}

function start(): Worker {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  // The host's own flags, such as --import, are not meant for it.
  const worker = new Worker(source, { eval: true, execArgv: [] });
  return worker.on('error', fail).on('message', (answers: Answer[]) => {
    for (const [at, { resolve }] of waiting.splice(0, answers.length).entries())
      resolve(answers[at]);
    if (!waiting.length) worker.unref();
  });
}

function send(): void {
  const orders = unsent;
  unsent = [];
  try {
    thread ??= start();
    thread.ref();
    thread.postMessage(orders);
  } catch (cause) {
    fail(cause);
  }
}

/** A crossing takes 0.1 ms, so orders that are given together cross together. */
export function ask(order: Order): Promise<Answer> {
  if (unsent.push(order) === 1) queueMicrotask(send);
  const answer = Promise.withResolvers<Answer>();
  waiting.push(answer);
  return answer.promise;
}
