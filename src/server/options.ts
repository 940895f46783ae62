import type { ShapeIndex } from '../collection/shape-index.js';
import { ShapefitError } from '../support/errors.js';
import { checkLimit, type Limits } from '../support/limits.js';
import { COUNT, flagOption, numberOption, textOption } from '../support/options.js';
import { Task } from '../support/task.js';

export interface PluginOptions {
  /** A path is opened, or made, and closed with the server. An open index stays the caller's. */
  index?: string | ShapeIndex;
  /** What callers must send as a bearer token. Without one, only this machine is answered. */
  token?: string;
  /** The app decides who may call, so no token, host or origin is asked for. */
  guardedByApp?: boolean;
  /** The most threads for one request. */
  threads?: number;
  /** How many requests are held at once, running or waiting: 128 by default. */
  maxRequests?: number;
  /** The largest request in bytes: 64 million by default. */
  maxBody?: number;
  limits?: Partial<Limits>;
}

export type Settings = Required<Omit<PluginOptions, 'index' | 'token'>> & { token?: string };

/** Lower than the library's, since many requests share the memory. */
const LIMITS: Partial<Limits> = {
  pixels: 50_000_000,
  points: 10_000_000,
  shapes: 100_000,
  matrixCells: 10_000_000,
};

export function readSettings(options: PluginOptions): Settings {
  const { threads } = new Task({ threads: options.threads });
  const token = textOption('token', options.token);
  if (token !== undefined && !/^[!-~]+$/.test(token))
    throw new ShapefitError('INVALID_OPTION', 'expected a token of visible ASCII characters');
  const limits = { ...LIMITS, ...options.limits };
  for (const name of Object.keys(limits)) checkLimit(name as keyof Limits, 0, { limits });
  return {
    threads,
    token,
    limits,
    guardedByApp: flagOption('guardedByApp', options.guardedByApp, false),
    maxRequests: numberOption('maxRequests', options.maxRequests, 128, COUNT),
    maxBody: numberOption('maxBody', options.maxBody, 64e6, { ...COUNT, greatest: 5e8 }),
  };
}
