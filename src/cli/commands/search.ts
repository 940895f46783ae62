import type { Command } from 'commander';
import type { SearchOptions } from '../../index.js';
import { MOST_DRAWN, plotSearch } from '../../plot/search.js';
import { type FileFlags, Files } from '../files.js';
import { parseNumberFlag, plotFlag, rerankFlag, withMatchFlags } from '../flags.js';
import { withCollection } from '../indexes.js';
import { withProgress } from '../progress.js';
import { json, print, table } from '../terminal.js';

export function addSearch(program: Command): void {
  const command = program
    .command('search')
    .description("find a shape's nearest in a collection")
    .argument('<query>', 'a file with one shape, or FILE#ID')
    .requiredOption(
      '--in <collection>',
      'an index, a folder, a file,label list, or a file of shapes',
    )
    .option('-k <n>', 'how many to find (default: 10)', parseNumberFlag)
    .option('--exact', 'score every shape of an index, and not only a shortlist')
    .addOption(rerankFlag())
    .addOption(plotFlag('the query beside its nearest shapes'));
  withMatchFlags(command).action(
    async (queryFile: string, flags: FileFlags & SearchOptions & { in: string }) => {
      const files = new Files(flags);
      const query = await files.shape(queryFile);
      await withCollection(flags.in, files, flags, async (index, stored) => {
        await files.checkOutputs();
        // Scoring shapes once costs no more than reading them did.
        const exact = flags.exact || !stored;
        const found = await withProgress('Matching', (onProgress) =>
          index.search(query, { ...flags, exact, onProgress }),
        );
        const drawn = flags.plot ? found.slice(0, MOST_DRAWN) : [];
        const shapes = await Promise.all(drawn.map(({ name }) => index.get(name)));
        await files.plot(() =>
          plotSearch(
            query,
            drawn.map((neighbour, at) => ({ ...neighbour, shape: shapes[at] })),
          ),
        );
        const rows = found.map(({ name, label = '', distance }) => [
          distance.toFixed(4),
          label,
          name,
        ]);
        await print(flags.json ? json(found) : table([['distance', 'label', 'name'], ...rows]));
      });
    },
  );
}
