// The addon's calls on whole collections. See cpp/collection.
import type { Handle } from './handle.js';

export const SIGNATURE_BYTES = 256;

/** Sparse rows of chances: row i is the entries from offsets[i] up to offsets[i + 1]. */
export interface Chances {
  offsets: Int32Array;
  nodes: Int32Array;
  weights: Float32Array;
}

/** Admits the labels from `leastLabel` up, but for `exceptLabel`. */
export interface LabelFilter {
  leastLabel: number;
  exceptLabel: number;
}

export interface CollectionJobs {
  signSketches: [{ sketches: Int16Array }, { signatures: Uint8Array }];
  /** Nearest first. */
  shortlistSignatures: [
    { pages: { handle: Handle }[]; signature: Uint8Array; length: number } & LabelFilter,
    { ids: Int32Array; gaps: Int32Array },
  ];
  diffuse: [Chances & { steps: number }, { handle: Handle }];
  /** For each row of first steps: its walk's overlap with the walk from each node. */
  overlapWalks: [Chances & { diffusion: Handle }, { overlaps: Float32Array }];
  clusterPoints: [
    { points: Float32Array; count: number; clusters: number },
    { clusters: Int32Array },
  ];
}
