// Sees a job through, from wherever an earlier run of it stopped.
import { createHash } from 'node:crypto';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { cellsOf } from '../recognition/tiling.js';
import { messageOf, ShapefitError } from '../support/errors.js';
import { inFile } from '../support/in-file.js';
import { Dispatch } from './dispatch.js';
import type { Job } from './job.js';
import type { Ledger } from './ledgers.js';
import { connect, unavailable } from './redis.js';
import { Workspace } from './workspace.js';

const REVIEW_MS = 1000;

/** Yields the number of rows that are complete, now and then. */
async function* gather(
  job: Job,
  dispatch: Dispatch,
  ledger: Ledger,
  folder: string,
): AsyncGenerator<number> {
  const { task, tiling, rows, columns } = job;
  const [unsent, awaited] = [tiling.tiles(), tiling.tiles()];
  let cells = 0;
  for (const tile of tiling.tiles()) cells += ledger.done[tile.number] * cellsOf(tile);
  if (cells) job.options.onNotice?.(`resuming, with ${cells} distances done`);
  let [nextReview, nextSave] = [0, 0];
  for (const first of awaited) {
    yield first.rows.start;
    while (!ledger.done[first.number]) {
      task.signal?.throwIfAborted();
      while (dispatch.hasRoom) {
        const { value: tile } = unsent.next();
        if (!tile) break;
        if (!ledger.done[tile.number]) await dispatch.send(tile);
      }
      if (performance.now() > nextReview) {
        await dispatch.review();
        nextReview = performance.now() + REVIEW_MS;
      }
      const answer = await dispatch.receive();
      if (!answer || ledger.done[answer.tile.number]) continue;
      await inFile(folder, async () => {
        await ledger.record(answer.tile, answer.scores);
        ledger.done[answer.tile.number] = 1;
        const began = performance.now();
        if (began < nextSave) return;
        await ledger.save();
        nextSave = began + 50 * (performance.now() - began); // so that saving takes 2% of the time
      });
      cells += cellsOf(answer.tile);
      task.report(cells, rows.length * columns.length);
    }
  }
  yield rows.length;
}

/** Yields the ledger with the number of its rows that are complete, the last time with all. */
export async function* runJob<Kind extends Ledger>(
  job: Job,
  openLedger: (folder: string, job: Job) => Promise<Kind>,
): AsyncGenerator<[Kind, number]> {
  const { queue, wait, onNotice, folder } = job.options;
  const digest = await job.digest();
  const link = await connect({ queue, patience: 1000 * wait, onNotice });
  let [workspace, dispatch, ledger]: [Workspace?, Dispatch?, Kind?] = [];
  let finished = false;
  try {
    workspace = await Workspace.claim(join(folder ?? tmpdir(), `shapefit-${digest}`));
    const { path } = workspace;
    dispatch = new Dispatch(
      link,
      job,
      createHash('sha256')
        .update(hostname() + path)
        .digest('hex')
        .slice(0, 24),
    );
    ledger = await inFile(path, () => openLedger(path, job));
    for await (const complete of gather(job, dispatch, ledger, path)) yield [ledger, complete];
    finished = true;
  } catch (cause) {
    if (cause instanceof ShapefitError || job.task.signal?.aborted) throw cause;
    if (link.redis.status === 'ready' && (cause as Error).name !== 'ReplyError') throw cause;
    throw unavailable(
      `Redis at ${link.address} failed (${messageOf(cause)}); the same call again resumes`,
      cause,
    );
  } finally {
    const keep = !finished && ledger?.done.includes(1) === true;
    await Promise.allSettled([
      dispatch?.close() ?? link.redis.disconnect(),
      keep && ledger?.save(),
    ]);
    await ledger?.close();
    if (keep) onNotice?.(`progress is kept in ${workspace?.path}; the same call again resumes`);
    await workspace?.leave(keep);
  }
}
