import { MAX_COORDINATE, PointSet } from '../geometry/point-set.js';
import { checkLimit, type LimitOptions } from '../support/limits.js';

/** Gathers a file's points. It grows with what is really there, whatever a header claims. */
export class PointList {
  /** Fill this, and call `add`. */
  readonly next: Float64Array;
  readonly #options: LimitOptions;
  #data = new Float64Array(0);
  #length = 0;
  #dropped = 0;

  /** `expected` must be a count that the file is long enough to hold. */
  constructor(dimension: number, options: LimitOptions, expected = 0) {
    checkLimit('points', expected, options);
    this.next = new Float64Array(dimension);
    this.#options = options;
    this.#data = new Float64Array(dimension * expected);
  }

  /** How many records there were, with a position or without. */
  get records(): number {
    return this.#length / this.next.length + this.#dropped;
  }

  add(): void {
    const { next } = this;
    if (this.#length === this.#data.length) {
      checkLimit('points', this.records, this.#options);
      const longer = new Float64Array(Math.max(2 * this.#length, 256 * next.length));
      longer.set(this.#data);
      this.#data = longer;
    }
    let finite = true;
    for (let axis = 0; axis < next.length; axis++) {
      this.#data[this.#length + axis] = next[axis];
      if (!(Math.abs(next[axis]) < MAX_COORDINATE)) finite = false;
    }
    if (finite) this.#length += next.length;
    else this.#dropped++;
  }

  finish(): PointSet {
    checkLimit('points', this.records, this.#options);
    const data = this.#length < this.#data.length ? this.#data.slice(0, this.#length) : this.#data;
    return new PointSet(this.next.length, data, this.#dropped);
  }
}
