import { setTimeout } from 'node:timers';
import { type Command, Option } from 'commander';
import type { ServeOptions } from '../../server/index.js';
import { limitsFlag, parseNumberFlag, threadsFlag } from '../flags.js';
import { print, stopRequested } from '../terminal.js';

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('answer over HTTP, and show a web page')
    .option('--port <n>', 'the port, or 0 for any free one (default: 8080)', parseNumberFlag)
    .option('--host <address>', 'where to listen (default: 127.0.0.1); any other needs a token')
    .option('--index <file>', 'an index to search and change; it is made if need be')
    .addOption(
      new Option('--token <secret>', 'what callers must send as a bearer token').env(
        'SHAPEFIT_TOKEN',
      ),
    )
    .addOption(threadsFlag())
    .option('--max-requests <n>', 'how many to hold at once (default: 128)', parseNumberFlag)
    .option('--max-body <bytes>', 'the largest request (default: 64e6)', parseNumberFlag)
    .addOption(limitsFlag())
    .addOption(
      new Option('--log <level>', 'the least level to log (default: info)').choices([
        'info',
        'warn',
        'error',
        'silent',
      ]),
    )
    .action(async (flags: ServeOptions) => {
      const stop = stopRequested();
      const { serve } = await import('../../server/index.js');
      const server = await serve(flags);
      await print([`shapefit is listening on ${server.url}\n`]);
      await stop;
      await server.close();
      setTimeout(() => process.exit(), 500).unref(); // even if nothing reads the last of the log
    });
}
