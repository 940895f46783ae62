// shapefit/queue: the library's all-pairs calls, done by workers on any number of machines.
import { maxDistanceOption, noLabels, verdictOf } from '../collection/classify.js';
import type { Classification } from '../collection/results.js';
import type { Shape, ShapeLike } from '../geometry/shape.js';
import type { DistanceMatrix } from '../recognition/all-pairs.js';
import type { Nearest } from '../recognition/leaders.js';
import { countToKeep, type NearestOptions } from '../recognition/nearest-shapes.js';
import { ShapeList } from '../recognition/shape-list.js';
import { checkLimit } from '../support/limits.js';
import { checkOptions } from '../support/options.js';
import { Job, type QueueOptions } from './job.js';
import { MatrixLedger, nearestLedger } from './ledgers.js';
import { runJob } from './run.js';

export { type QueueWorker, startWorker, type WorkerOptions } from './worker.js';
export type { QueueOptions };

async function* rowsOf(job: Job): AsyncGenerator<Float32Array> {
  let row = 0;
  for await (const [ledger, complete] of runJob(job, MatrixLedger.open)) {
    while (row < complete) yield await ledger.row(row++);
  }
}

async function nearestOf(job: Job): Promise<Nearest> {
  let nearest: Nearest | undefined;
  for await (const [ledger] of runJob(job, nearestLedger)) nearest = ledger.nearest;
  return nearest as Nearest;
}

/** Each query's distances, in order, as they become complete. */
export async function* distanceRows(
  queries: readonly ShapeLike[],
  options: QueueOptions,
): AsyncGenerator<Float32Array> {
  yield* rowsOf(new Job(queries, options));
}

export async function distanceMatrix(
  queries: readonly ShapeLike[],
  options: QueueOptions,
): Promise<DistanceMatrix> {
  const job = new Job(queries, options);
  const [rows, columns] = [job.rows.length, job.columns.length];
  checkLimit('matrixCells', rows * columns, options);
  const data = new Float32Array(rows * columns);
  let row = 0;
  for await (const distances of rowsOf(job)) data.set(distances, columns * row++);
  return { rows, columns, data };
}

export async function nearestShapes(
  queries: readonly ShapeLike[],
  options: QueueOptions & NearestOptions,
): Promise<Nearest> {
  const job = new Job(queries, options);
  job.kept = { k: countToKeep(job.rows, job.columns, options) };
  return nearestOf(job);
}

/** What an index of `against` gives for each query with `exact: true`. */
export async function classify(
  queries: readonly ShapeLike[],
  options: QueueOptions & { against: readonly ShapeLike[]; maxDistance?: number },
): Promise<Classification[]> {
  checkOptions(options);
  const maxDistance = maxDistanceOption(options.maxDistance);
  const against: Shape[] = [...new ShapeList('against', options.against).slice()].filter(
    ({ label }) => label !== undefined,
  );
  if (!against.length) throw noLabels();
  const job = new Job(queries, { ...options, against });
  const numbers = new Map(against.map(({ label }, at) => [label, at]));
  job.kept = {
    k: 2,
    groups: Int32Array.from(against, ({ label }) => numbers.get(label) as number),
  };
  const { indices, distances } = await nearestOf(job);
  const found = (at: number) => ({
    name: against[indices[at]].name ?? '',
    label: against[indices[at]].label,
    distance: distances[at],
  });
  return Array.from(queries, (_, row) =>
    verdictOf(
      found(2 * row),
      indices[2 * row + 1] < 0 ? undefined : found(2 * row + 1),
      maxDistance,
    ),
  );
}
