import { type Mask, maskField } from '../raster/mask.js';
import { traceSilhouette } from '../raster/trace.js';
import { about, expected, ShapefitError } from '../support/errors.js';
import {
  checkOptions,
  choiceOption,
  flagOption,
  isRecord,
  textOption,
} from '../support/options.js';
import { finish } from '../support/task.js';
import { MAX_COORDINATE, PointSet, type Points } from './point-set.js';

const FRAMES = ['image', 'plane', 'geographic'] as const;
/** y down; y up; or longitude and latitude in degrees. */
export type Frame = (typeof FRAMES)[number];

export const frameOption = (value: unknown): Frame | undefined =>
  choiceOption('frame', value ?? undefined, undefined, FRAMES);

export interface ShapeOptions {
  /** False for pen strokes. */
  closed?: boolean;
  name?: string;
  label?: string;
  frame?: Frame;
}

export interface ShapeJSON {
  rings: number[][][];
  closed: boolean;
  frame?: string;
  name?: string;
  label?: string;
}

/** A shape, its JSON form or structured clone, or the points of a closed outline. */
export type ShapeLike =
  Shape | Points | (Partial<Omit<ShapeJSON, 'rings'>> & { rings: readonly Points[] });

function checkRing(points: Points): PointSet {
  const ring = PointSet.from(points);
  if (ring.dimension !== 2)
    throw expected('INVALID_POINTS', '2 coordinates a point', ring.dimension);
  if (!ring.count) throw new ShapefitError('DEGENERATE', 'expected an outline, but got no points');
  return ring;
}

export class Shape {
  name?: string;
  label?: string;
  /** The boundary, in the input's own coordinates. A ring inside another is a hole. */
  readonly rings: PointSet[];
  readonly closed: boolean;
  readonly frame?: Frame;

  private constructor(rings: PointSet[], options: ShapeOptions) {
    checkOptions(options);
    if (
      !rings.some(({ data }) =>
        data.some((value, at) => Math.abs(value - data[at % 2]) > 1 / MAX_COORDINATE),
      )
    ) {
      const came = rings[0].count > 1 ? 'points that are all equal' : 'one point';
      throw new ShapefitError('DEGENERATE', `expected an outline, but got ${came}`);
    }
    this.name = textOption('name', options.name);
    this.label = textOption('label', options.label);
    this.rings = rings;
    this.closed = flagOption('closed', options.closed, true);
    this.frame = frameOption(options.frame);
  }

  static fromOutline(points: Points, options: ShapeOptions = {}): Shape {
    return new Shape([checkRing(points)], options);
  }

  /** Parts and holes, or pen strokes with `closed: false`. */
  static fromRings(rings: readonly Points[], options: ShapeOptions = {}): Shape {
    if (!Array.isArray(rings) || !rings.length) {
      throw expected('INVALID_POINTS', 'an array of one or more rings', rings);
    }
    const checked = Array.from(rings, (ring, index) =>
      rings.length > 1 ? about(`ring ${index}`, () => checkRing(ring)) : checkRing(ring),
    );
    return new Shape(checked, options);
  }

  /** The pixels above 0 are the object, except that soft edges are cut half-way. */
  static fromMask(mask: Mask, options: Omit<ShapeOptions, 'closed'> = {}): Shape {
    checkOptions(options);
    const rings = finish(traceSilhouette(finish(maskField(mask))));
    return new Shape(rings, { ...options, frame: options.frame ?? 'image', closed: true });
  }

  static from(shape: ShapeLike): Shape {
    if (shape instanceof Shape) return shape;
    if (typeof shape === 'string') {
      throw expected('INVALID_ARGUMENT', 'a shape (readShape reads one from a path)', shape);
    }
    if (!isRecord(shape) || !('rings' in shape)) return Shape.fromOutline(shape as Points);
    return Shape.fromRings(shape.rings as Points[], shape as ShapeOptions);
  }

  toJSON(): ShapeJSON {
    const { closed, frame, name, label } = this;
    const known = Object.entries({ frame, name, label }).filter(([, value]) => value !== undefined);
    return {
      rings: this.rings.map((ring) => ring.toArray()),
      closed,
      ...Object.fromEntries(known),
    };
  }
}

/** Whether one shape's y runs down and the other's up. Shapes with no frame are taken as written. */
export function framesOppose(a: Frame | undefined, b: Frame | undefined): boolean {
  return a !== undefined && b !== undefined && (a === 'image') !== (b === 'image');
}
