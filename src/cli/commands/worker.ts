import type { Command } from 'commander';
import { threadsFlag } from '../flags.js';
import { note, stopRequested } from '../terminal.js';

export function addWorker(program: Command): void {
  program
    .command('worker')
    .description('score the tiles that matrix and classify put in a queue')
    .requiredOption('--queue <url>', 'Redis, as redis://host:port')
    .addOption(threadsFlag())
    .action(async (flags: { queue: string; threads?: number }) => {
      const stop = stopRequested();
      const { startWorker } = await import('../../queue/index.js');
      const worker = await startWorker({ ...flags, onNotice: note });
      note('the worker is ready');
      await stop;
      await worker.close();
    });
}
