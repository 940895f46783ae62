// What clients and workers agree on. Both are of one version, so none of it is a stored format.
import type { Nearest } from '../recognition/leaders.js';
import type { MatchOptions } from '../recognition/methods.js';
import type { Tile } from '../recognition/tiling.js';
import type { ErrorCode } from '../support/errors.js';
import { PACKAGE } from '../support/package.js';
import type { Range } from '../support/task.js';

export const PREFIX = 'shapefit';
/** Each version has a queue of its own, so a worker never takes another version's tile. */
export const QUEUE = `tiles-${PACKAGE.version}`;
/** A worker's connection has this name, and then its version. */
export const WORKER_NAME = 'shapefit-worker-';
/** What a client that died has left in Redis expires after this many seconds. */
export const KEPT_SECONDS = 3600;

/** A hash of blocks of shapes, and a list of answers. */
export const keysOf = (job: string): { blocks: string; answers: string } => ({
  blocks: `${PREFIX}:${job}:blocks`,
  answers: `${PREFIX}:${job}:answers`,
});

export const blockName = (side: 'queries' | 'templates', { start }: Range): string =>
  `${side} ${start}`;

export interface ShapeBlock {
  prepared: unknown[];
  groups?: Int32Array;
}

export interface Order {
  job: string;
  tile: Tile;
  blocks: [string, string];
  options: MatchOptions;
  /** How many of the nearest to send back, if not every distance. */
  k?: number;
}

export type Scores = Float32Array | Nearest[];
export type Answer = { tile: number } & ({ scores: Scores } | { code: ErrorCode; reason: string });
