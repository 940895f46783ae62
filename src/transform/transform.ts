import { compose, invert, type Matrix, mapPoints } from '../geometry/matrix.js';
import { allModerate, PointSet, type Points } from '../geometry/point-set.js';
import { expected, ShapefitError } from '../support/errors.js';
import type { TransformKind } from './kinds.js';
import { checkMatrix, type Definition, FORMAT, load, save, VERSION } from './saved.js';
import { applyWarp, type Warp } from './warp.js';

/** A map between two sets of coordinates, in their own units. */
export class Transform {
  // Fields, so that a structured clone is something that fromJSON takes.
  readonly format = FORMAT;
  readonly version = VERSION;
  readonly kind: TransformKind;
  /** (d + 1) × (d + 1), acting on column vectors. A warp has none. */
  readonly matrix?: Matrix;
  readonly warp?: Warp;
  readonly #definition: Definition;

  /** Takes `definition` as it is. `fromMatrix` and `fromJSON` check their input. */
  constructor(definition: Definition) {
    this.#definition = definition;
    this.kind = definition.kind;
    if ('matrix' in definition) this.matrix = definition.matrix;
    else this.warp = definition.warp;
  }

  static fromMatrix(matrix: Matrix): Transform {
    return new Transform({ kind: 'affine', matrix: checkMatrix(matrix) });
  }

  static fromJSON(json: unknown): Transform {
    return new Transform(load(json));
  }

  get dimension(): number {
    const own = this.#definition;
    return ('matrix' in own ? own.matrix : own.warp.before).length - 1;
  }

  /** A warp's affine stage; otherwise itself. */
  get affine(): Transform {
    if (!this.warp) return this;
    return new Transform({ kind: 'affine', matrix: compose(this.warp.after, this.warp.before) });
  }

  apply(points: Points): PointSet {
    const from = PointSet.view(points);
    if (!from.count) return new PointSet(this.dimension, from.data);
    if (from.dimension !== this.dimension) {
      throw expected('INVALID_POINTS', `${this.dimension} coordinates a point`, from.dimension);
    }
    const own = this.#definition;
    const to = 'matrix' in own ? mapPoints(own.matrix, from) : applyWarp(own.kind, own.warp, from);
    if (allModerate(to.data)) return to;
    throw new ShapefitError('INVALID_POINTS', 'the points are too far away for this transform');
  }

  /** A warp's inverse is solved for each point, and throws DEGENERATE where it finds none. */
  inverse(): Transform {
    const own = this.#definition;
    if ('matrix' in own) return new Transform({ kind: own.kind, matrix: invert(own.matrix) });
    const { before, after, inverted } = own.warp;
    const warp = { ...own.warp, before: invert(after), after: invert(before), inverted: !inverted };
    return new Transform({ kind: own.kind, warp });
  }

  toJSON(): unknown {
    return save(this.#definition);
  }
}
