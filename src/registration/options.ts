import type { Matrix } from '../geometry/matrix.js';
import { about, expected, ShapefitError } from '../support/errors.js';
import {
  checkOptions,
  choiceOption,
  flagOption,
  isRecord,
  numberOption,
} from '../support/options.js';
import type { TaskOptions } from '../support/task.js';
import { isWarp, TRANSFORM_KINDS, type TransformKind, WARPS } from '../transform/kinds.js';
import { checkMatrix } from '../transform/saved.js';
import { Transform } from '../transform/transform.js';

export const REGISTRATION_METHODS = [
  'auto',
  'l2',
  'kernel-correlation',
  'em',
  'shape-context',
] as const;
export type RegistrationMethod = (typeof REGISTRATION_METHODS)[number];

export interface RegisterOptions extends TaskOptions {
  /** `rigid` by default. */
  transform?: TransformKind;
  /** `auto` by default. */
  method?: RegistrationMethod;
  /** Whether the transform may mirror. It may not by default. */
  mirror?: boolean;
  /** Refine from here, with no search for the pose. Of a warp, the affine stage is taken. */
  initial?: Transform | number[][] | 'centroids';
  /** A point with a fixed one this near has a partner. It affects the figures, not the fit. */
  maxDistance?: number;
  /** Indices of points that belong together. */
  landmarks?: readonly (readonly [moving: number, fixed: number])[];
}

export interface Request {
  kind: TransformKind;
  method: RegistrationMethod;
  mirror: boolean;
  initial?: Matrix | 'centroids';
  maxDistance?: number;
}

function readInitial(initial: unknown, dimension: number): Request['initial'] {
  if (initial === undefined || initial === 'centroids') return initial;
  if (!isRecord(initial) && !Array.isArray(initial)) {
    throw expected('INVALID_OPTION', 'initial to be a transform, a matrix or "centroids"', initial);
  }
  return about('initial', () => {
    const matrix = isRecord(initial) ? Transform.fromJSON(initial).affine.matrix : initial;
    return checkMatrix(matrix, dimension + 1);
  });
}

export function readRequest(options: RegisterOptions, dimension: number): Request {
  checkOptions(options);
  const method = choiceOption('method', options.method, 'auto' as const, REGISTRATION_METHODS);
  const usual = method === 'shape-context' ? 'affine' : 'rigid';
  const kind = choiceOption(
    'transform',
    options.transform,
    usual,
    TRANSFORM_KINDS,
  ) as TransformKind;
  if (method === 'shape-context' && (dimension !== 2 || (kind !== 'affine' && kind !== 'tps'))) {
    const reason = `shape-context fits affine and tps in 2-D, but got ${kind} in ${dimension}-D`;
    throw new ShapefitError('INVALID_OPTION', reason);
  }
  if (isWarp(kind) && dimension > WARPS[kind].mostAxes) {
    const reason = `${kind} is for up to ${WARPS[kind].mostAxes}-D, but the points have ${dimension} coordinates; use gaussian`;
    throw new ShapefitError('INVALID_OPTION', reason);
  }
  const positive = { least: Number.MIN_VALUE, greatest: Number.MAX_VALUE };
  return {
    kind,
    method,
    mirror: flagOption('mirror', options.mirror, false),
    initial: readInitial(options.initial, dimension) ?? (dimension > 3 ? 'centroids' : undefined),
    maxDistance: numberOption('maxDistance', options.maxDistance, undefined, positive),
  };
}
