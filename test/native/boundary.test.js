// The addon takes nothing on trust.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Shape, ShapefitError } from '../../dist/index.js';
import {
  Crew,
  callNative,
  modelOf,
  prepare,
  readSettings,
  release,
  SKETCH_SIZE,
  sketchOf,
} from '../../dist/internals.js';
import { blob, circle } from '../support/figures.js';
import { expectRefusal } from '../support/scratch.js';

const settings = readSettings({ points: 16 });
const { samples } = prepare(Shape.from(blob(1)), 16);

function detached(Type) {
  const array = new Type(8);
  structuredClone(array, { transfer: [array.buffer] });
  return array;
}

const TYPES = [Float32Array, Float64Array, Int32Array, Int16Array, Uint8Array];
const oddValue = fc.oneof(
  fc.constantFrom(undefined, null, '3', -1, 0, 0.5, 3, 1e9, 1e300, Number.NaN, 7n, {}, [], () => 1),
  fc.constantFrom(...TYPES.map(detached)),
  fc
    .tuple(fc.constantFrom(...TYPES), fc.nat(70), fc.constantFrom(0, 1, -1, 200, 1e30, Number.NaN))
    .map(([Type, length, value]) => new Type(length).fill(value)),
);

/** Puts `value` in place of one argument, or of a field of one. */
function spoiled(input, [first, second], value) {
  const keys = Object.keys(input);
  const key = keys[first % keys.length];
  const nested =
    [Object, Array].includes(input[key]?.constructor) &&
    second % 4 &&
    Object.keys(input[key]).length;
  const changed = nested ? spoiled(input[key], [second >> 2, second >> 5], value) : value;
  return Array.isArray(input) ? input.with(key, changed) : { ...input, [key]: changed };
}

async function validCalls(crew) {
  const { shapes } = await crew.call('describeContexts', { samples, settings });
  const run = { shapes, start: 0, end: 1 };
  const block = { queries: run, templates: run };
  const doubles = (length) => new Float64Array(length).map((_, at) => 0.01 * Math.sin(at));
  const cloud = { dimension: 2, points: new Float64Array(blob(1, 20).flat()) };
  const { handle } = await crew.call('indexPoints', cloud);
  const thinning = {
    moving: handle,
    fixed: handle,
    scale: 1,
    count: 12,
    keep: false,
    metrics: true,
  };
  const [moving, fixed] = (await crew.call('thinPoints', thinning)).samples.map(
    (sample) => sample.handle,
  );
  const fitting = {
    moving,
    fixed,
    model: modelOf('tps', 2, 5),
    landmarks: { from: doubles(2), to: doubles(2) },
    starts: [{ affine: Float64Array.of(1, 0, 0, 1, 0, 0), width: 0.3 }],
    iterations: 3,
  };
  const widths = { annealing: 0.5, leastWidth: 0.01 };
  const sketches = sketchOf(Shape.fromRings([blob(1), circle(0.2)])).values;
  const figure = {
    shapes: (await crew.call('describeFigures', { sketches, measures: 255 })).shapes,
    start: 0,
    end: 1,
  };
  const page = {
    signatures: new Uint8Array(512),
    ids: Int32Array.of(1, 2),
    labels: Int32Array.of(0, 1),
  };
  const graph = {
    offsets: Int32Array.of(0, 1, 3),
    nodes: Int32Array.of(1, 0, 1),
    weights: Float32Array.of(1, 0.5, 0.5),
  };
  return {
    describeFigures: { sketches, measures: 255 },
    measureFigures: { queries: figure, templates: figure },
    compareFigures: {
      sketches: Int16Array.of(...sketches, ...sketches),
      measures: 255,
    },
    signSketches: { sketches },
    holdSignatures: page,
    shortlistSignatures: {
      pages: [callNative('holdSignatures', page)],
      signature: new Uint8Array(256),
      length: 1,
      leastLabel: 0,
      exceptLabel: -1,
    },
    diffuse: { ...graph, steps: 3 },
    overlapWalks: {
      ...graph,
      diffusion: (await crew.call('diffuse', { ...graph, steps: 3 })).handle,
    },
    clusterPoints: { points: Float32Array.of(0, 1, 2, 3, 9, 9), count: 3, clusters: 2 },
    indexPoints: cloud,
    pickPoints: { sample: handle, count: 5 },
    thinPoints: thinning,
    nearestPoints: { set: handle, own: doubles(0), points: doubles(6), reach: 2 },
    votePoses: { moving, fixed, scale: 1, mirrored: false, voters: 4, poses: 2 },
    fitEm: { ...fitting, ...widths, firstWidth: 0.1, unmatched: 0.1, caution: 1 },
    fitSurfaces: {
      ...fitting,
      ...widths,
      lastWidth: 0.1,
      scoreWidth: 0.1,
      tolerance: 0.1,
      hoverReach: 0.3,
    },
    fitMixtures: { ...fitting, correlation: true, lambda: 0.1 },
    describeContexts: { samples, settings },
    conditionCosts: { ...block, allowed: Uint8Array.of(15) },
    fitPairs: { ...block, conditions: Uint8Array.of(3), lastStage: 2, detailed: true, settings },
    applyWarp: {
      basis: 0,
      dimension: 2,
      controls: doubles(4),
      weights: doubles(10),
      points: doubles(6),
      inverse: true,
    },
  };
}

test('wrong types, wrong lengths and detached buffers give only ShapefitErrors', () =>
  Crew.run({}, async (crew) => {
    for (const [name, input] of Object.entries(await validCalls(crew))) {
      const call = async (args) =>
        ['applyWarp', 'holdSignatures', 'pickPoints'].includes(name)
          ? callNative(name, args)
          : crew.call(name, args);
      await call(input);
      let refused = 0;
      const property = fc.property(fc.tuple(fc.nat(), fc.nat()), oddValue, (place, value) =>
        call(spoiled(input, place, value)).then(
          () => true,
          (error) => ++refused > 0 && error instanceof ShapefitError && error.code !== 'INTERNAL',
        ),
      );
      await fc.assert(property, { numRuns: 200 });
      expect(refused).toBeGreaterThan(50);
    }
  }));

test('any numbers at all in a sketch give finite measures', () =>
  Crew.run({}, (crew) => {
    const property = fc.property(
      fc.int16Array({ minLength: 1, maxLength: 40 }),
      async (pattern) => {
        const sketches = new Int16Array(2 * SKETCH_SIZE).map(
          (_, at) => pattern[at % pattern.length],
        );
        const { shapes } = await crew.call('describeFigures', { sketches, measures: 255 });
        const run = { shapes, start: 0, end: 2 };
        await crew.call('signSketches', { sketches });
        return (await crew.call('measureFigures', { queries: run, templates: run })).measures.every(
          Number.isFinite,
        );
      },
    );
    return fc.assert(property);
  }));

test('a released handle is refused, but a job that already has it finishes', () =>
  Crew.run({}, async (crew) => {
    const { fitPairs } = await validCalls(crew);
    const running = crew.call('fitPairs', fitPairs);
    release(fitPairs.queries.shapes);
    expect((await running).measures).toHaveLength(3);
    await expectRefusal(() => crew.call('fitPairs', fitPairs), 'INVALID_ARGUMENT', /live handle/);
  }));
