// How freely each family of transforms is expected to stretch and bend.
import type { Model } from '../native/registration-jobs.js';
import { isWarp, LINEAR_KINDS, type TransformKind, WARPS } from '../transform/kinds.js';

/** A model that does not bend has no use for these. */
export const familyOf = (kind: TransformKind): (typeof WARPS)[keyof typeof WARPS] =>
  WARPS[isWarp(kind) ? kind : 'gaussian'];

export function modelOf(kind: TransformKind, dimension: number, controls = 1): Model {
  const { basis, widths, bend } = familyOf(kind);
  return {
    motion: isWarp(kind) ? LINEAR_KINDS.length : LINEAR_KINDS.indexOf(kind),
    basis: basis(dimension),
    bendWidth: widths[0],
    controls,
    stretch: 0.25,
    bend,
    anchored: false,
  };
}
