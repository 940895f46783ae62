// The families of transforms, with how freely each is expected to stretch and bend.
import type { Model } from '../native/registration-jobs.js';
import type { TransformKind } from '../transform/saved.js';
import { basisOf } from '../transform/warp.js';

const MOTIONS = { rigid: 0, similarity: 1, affine: 2, tps: 3, gaussian: 3 };

export const isWarp = (kind: TransformKind): boolean => MOTIONS[kind] === MOTIONS.tps;
export const onlyTurns = (kind: TransformKind): boolean => MOTIONS[kind] < MOTIONS.affine;

export function modelOf(kind: TransformKind, dimension: number, controls = 1): Model {
  const plate = kind === 'tps';
  return {
    motion: MOTIONS[kind],
    basis: basisOf(plate ? kind : 'gaussian', dimension),
    bendWidth: plate ? 1 : 1.8,
    controls,
    stretch: 0.25,
    bend: plate ? 0.1 : 0.35,
    anchored: false,
  };
}
