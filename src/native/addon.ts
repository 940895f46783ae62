// What the addon offers. binding/entries.hpp is the other side.
import type { Range } from '../support/task.js';
import type { CollectionJobs } from './collection-jobs.js';
import type { Handle } from './handle.js';
import type { RegistrationJobs, Sample } from './registration-jobs.js';

export interface ShapeRun extends Range {
  shapes: Handle;
}

/** Every query against every template. Arrays over its pairs go one query after another. */
export interface PairBlock {
  queries: ShapeRun;
  templates: ShapeRun;
}

type Settings = Readonly<Record<string, number>>;

export interface PairDetails {
  partners: Int32Array;
  matchWeights: Float32Array;
  /** A in y = [x 1] A, row by row. */
  affine: Float32Array;
  controls: Float32Array;
  warpWeights: Float32Array;
}

/** Calls that run on the pool: their arguments and their replies. */
export interface Jobs extends RegistrationJobs, CollectionJobs {
  describeContexts: [{ samples: Float32Array; settings: Settings }, { shapes: Handle }];
  /** `allowed` has a bit for each condition to try. The others cost Infinity. */
  conditionCosts: [PairBlock & { allowed: Uint8Array }, { costs: Float32Array }];
  /** For each pair: the χ² cost, then the correntropy after each fit. Details need `detailed`. */
  fitPairs: [
    PairBlock & {
      conditions: Uint8Array;
      lastStage: number;
      detailed: boolean;
      settings: Settings;
    },
    { measures: Float32Array } & PairDetails,
  ];
  /** `measures` has a bit for each that will be wanted: see cpp/ordered/figure.hpp. */
  describeFigures: [{ sketches: Int16Array; measures: number }, { shapes: Handle }];
  /** For each pair: every measure as the shapes are, and again with one mirrored. */
  measureFigures: [PairBlock, { measures: Float32Array }];
  /** Both of those for one pair, and its fit each way. */
  compareFigures: [
    Jobs['describeFigures'][0],
    { measures: Float32Array; fits: Record<'from' | 'to' | 'weights' | 'affine', Float32Array>[] },
  ];
}

/** Calls that return at once. */
export interface Calls {
  hireCrew: [{ threads: number; cores: number }, { crew: Handle }];
  cancel: [{ crew: Handle }, unknown];
  release: [{ handle: Handle }, unknown];
  holdSignatures: [
    { signatures: Uint8Array; ids: Int32Array; labels: Int32Array },
    { handle: Handle },
  ];
  /** `sources` are the points' indices in the input, for a sample that was never thinned. */
  pickPoints: [{ sample: Handle; count: number }, Sample & { sources: Int32Array }];
  applyWarp: [
    {
      basis: number;
      dimension: number;
      controls: Float64Array;
      weights: Float64Array;
      points: Float64Array;
      inverse: boolean;
    },
    { points: Float64Array },
  ];
}

export type JobFunctions = {
  [Name in keyof Jobs]: (input: Jobs[Name][0] & { crew: Handle }) => Promise<Jobs[Name][1]>;
};
export type CallFunctions = { [Name in keyof Calls]: (input: Calls[Name][0]) => Calls[Name][1] };
export type Addon = JobFunctions & CallFunctions & { runsV3: boolean };
