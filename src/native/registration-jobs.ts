// The addon's registration calls. Each set has a frame of its own, in which its centre is 0 and its
// RMS radius is 1. Fits map the moving set's frame to the fixed one's, where all widths are.
import type { Handle } from './handle.js';

export interface Sample {
  handle: Handle;
  count: number;
  /** The usual distance between neighbours, in its set's frame. */
  spacing: number;
}

export interface IndexedSet extends Sample {
  centre: Float64Array;
  radius: number;
  /** A rotation whose rows are the principal directions. */
  directions: Float64Array;
  /** False if all points are equal. */
  extended: boolean;
}

/** x → [x 1] affine + [φ(|v − controls|), v, 1] weights, where v = x / bendWidth. */
export interface Start {
  affine: Float64Array;
  /** Of the kernel. */
  width: number;
  basis?: number;
  bendWidth?: number;
  controls?: Float64Array;
  weights?: Float64Array;
}

export interface Fit extends Start {
  /** Higher is better. */
  score: number;
  /** How many of the moving sample's points found a partner. */
  matched: number;
  /** How many lie over the fixed surface and yet clearly off it, where that was asked. */
  hovering: number;
  settled: boolean;
}

/** A family of transforms, and a prior on it. See cpp/registration/design.hpp. */
export interface Model {
  motion: number;
  basis: number;
  bendWidth: number;
  controls: number;
  stretch: number;
  bend: number;
  anchored: boolean;
}

export interface Fitting {
  moving: Handle;
  fixed: Handle;
  model: Model;
  landmarks: { from: Float64Array; to: Float64Array };
  starts: readonly Start[];
  iterations: number;
}

/** What each method takes besides. Their headers in cpp/registration say what these mean. */
export interface Schedules {
  fitEm: {
    annealing: number;
    firstWidth: number;
    leastWidth: number;
    unmatched: number;
    caution: number;
  };
  fitSurfaces: {
    annealing: number;
    lastWidth: number;
    leastWidth: number;
    scoreWidth: number;
    tolerance: number;
    hoverReach: number;
  };
  fitMixtures: { correlation: boolean; lambda: number };
}

type FitJobs = { [Name in keyof Schedules]: [Fitting & Schedules[Name], { fits: Fit[] }] };

export interface Thinning {
  /** Of the moving frame in the fixed one. */
  scale: number;
  count: number;
  /** Whether sets of no more than `count` keep their own points. */
  keep: boolean;
  /** Whether the samples know how the surface lies at each point. */
  metrics: boolean;
}

export interface RegistrationJobs extends FitJobs {
  indexPoints: [{ points: Float64Array; dimension: number }, IndexedSet];
  thinPoints: [{ moving: Handle; fixed: Handle } & Thinning, { samples: [Sample, Sample] }];
  /**
   * In the set's own units. An index is -1 where nothing is within reach. With the set's `own`
   * coordinates, the search is finer than single precision.
   */
  nearestPoints: [
    { set: Handle; own: Float64Array; points: Float64Array; reach: number },
    { nearest: Int32Array },
  ];
  votePoses: [
    {
      moving: Handle;
      fixed: Handle;
      scale: number;
      mirrored: boolean;
      voters: number;
      poses: number;
    },
    { poses: { affine: Float64Array }[] },
  ];
  /** The cost and gradient that `fitMixtures` follows, for checking the one against the other. */
  mixtureSlope: [
    Fitting & Schedules['fitMixtures'] & { at: Float64Array },
    { cost: number; gradient: Float64Array },
  ];
}
