// The methods that align two outlines in order: `inner-distance`, and `fused`.
import { compose, identity, invert, type Matrix } from '../geometry/matrix.js';
import { type Frame, framesOppose, type Shape } from '../geometry/shape.js';
import type { Crew } from '../native/crew.js';
import { Transform } from '../transform/transform.js';
import { affineOf } from './alignment.js';
import type { Batch, Block, Comparison, Matcher } from './matcher.js';
import { MEASURES, type OrderedScore } from './ordered-scores.js';
import { isScattered, SKETCH_SIZE, sketchOf } from './sketch.js';

/** A sketch from an index has no `toUnit`, which only `compare` needs. */
export interface Sketched {
  values: Int16Array;
  frame?: Frame;
  toUnit?: Matrix;
}

/** Mirroring must win by this much, or a symmetric shape is mirrored by chance. */
const MIRROR_MARGIN = 0.02;

export function packSketches(shapes: readonly Sketched[]): Int16Array {
  const sketches = new Int16Array(shapes.length * SKETCH_SIZE);
  for (const [index, { values }] of shapes.entries()) sketches.set(values, index * SKETCH_SIZE);
  return sketches;
}

/** Every second point, with no more digits than a sketch has. More only cost time as JSON. */
function matchedPoints(unit: Float32Array, [[a, b, x], [c, d, y]]: Matrix): number[][] {
  const scale = 10 ** (4 - Math.floor(Math.log10(Math.min(Math.hypot(a, b), Math.hypot(c, d)))));
  const points: number[][] = new Array(unit.length / 4);
  for (let at = 0; at < unit.length; at += 4) {
    const u = unit[at];
    const v = unit[at + 1];
    points[at / 4] = [
      Math.round(scale * (a * u + b * v + x)) / scale,
      Math.round(scale * (c * u + d * v + y)) / scale,
    ];
  }
  return points;
}

export class OrderedMatcher implements Matcher<Sketched> {
  readonly batchSize = 320;
  readonly symmetric = true;
  readonly #score: OrderedScore;
  readonly #mirror: boolean;
  readonly #ledger?: Map<Sketched, Float32Array>;

  /**
   * Matchers with one query may take its measures in turns. They add them up in `ledger`, by template,
   * and each one's score sees those of the matchers before it.
   */
  constructor(score: OrderedScore, mirror: boolean, ledger?: Map<Sketched, Float32Array>) {
    this.#ledger = ledger;
    this.#score = score;
    this.#mirror = mirror;
  }

  prepare(shape: Shape): Sketched {
    return { ...sketchOf(shape), frame: shape.frame };
  }

  async describe(crew: Crew, shapes: Sketched[]): Promise<Batch<Sketched>> {
    return { shapes, handle: (await crew.call('describeFigures', this.#order(shapes))).shapes };
  }

  async distances(crew: Crew, block: Block<Sketched>): Promise<Float32Array> {
    const { measures } = await crew.call('measureFigures', block.native);
    return block.perPair(new Float32Array(block.size), (query, template, pair) => {
      if (this.#ledger) {
        const own = measures.subarray(2 * pair * MEASURES.length, 2 * (pair + 1) * MEASURES.length);
        this.#ledger.get(template)?.forEach((value, at) => {
          own[at] += value;
        });
        this.#ledger.set(template, own);
      }
      const [plain, mirrored] = this.#bothWays(measures, pair, query, template);
      return Math.min(plain, mirrored);
    });
  }

  async compare(crew: Crew, query: Sketched, template: Sketched): Promise<Comparison> {
    const { measures, fits } = await crew.call('compareFigures', this.#order([query, template]));
    const distances = this.#bothWays(measures, 0, query, template);
    const mirrored = distances[1] < distances[0] - MIRROR_MARGIN * (distances[0] + 0.25);
    const flipped = mirrored !== framesOppose(query.frame, template.frame);
    const fit = fits[Number(flipped)];

    const [into, other] = [query, template].map(({ toUnit = identity(2) }) => toUnit);
    const back = invert(other);
    const [from, to] = [matchedPoints(fit.from, invert(into)), matchedPoints(fit.to, back)];
    const first = Number(flipped) * MEASURES.length;
    return {
      distance: Math.fround(Math.min(...distances)),
      mirrored,
      scores: Object.fromEntries(
        this.#score.measures
          .filter(
            (name) =>
              name !== 'parts' || (isScattered(query.values) && isScattered(template.values)),
          )
          .map((name) => [name, measures[first + MEASURES.indexOf(name)]]),
      ),
      transform: new Transform({
        kind: 'affine',
        matrix: compose(back, affineOf(fit.affine), into),
      }),
      matches: from.map((point, at) => ({
        from: point,
        to: to[at],
        weight: Math.round(1e4 * fit.weights[2 * at]) / 1e4,
      })),
    };
  }

  #order(shapes: Sketched[]): { sketches: Int16Array; measures: number } {
    const measures = this.#score.measures.reduce(
      (bits, name) => bits | (1 << MEASURES.indexOf(name)),
      0,
    );
    return { sketches: packSketches(shapes), measures };
  }

  /** The distance between the shapes as they are, and with one mirrored. */
  #bothWays(
    measures: Float32Array,
    pair: number,
    query: Sketched,
    template: Sketched,
  ): [number, number] {
    const opposed = Number(framesOppose(query.frame, template.frame));
    const on = (side: number): number =>
      this.#score.distance(
        measures,
        (2 * pair + side) * MEASURES.length,
        query.values,
        template.values,
      );
    return [on(opposed), this.#mirror ? on(1 - opposed) : Infinity];
  }
}
