import { Shape, type ShapeLike } from '../geometry/shape.js';
import { about, expected } from '../support/errors.js';
import type { Range, Task } from '../support/task.js';
import type { Supply } from './all-pairs.js';
import { type Matcher, prepareAll } from './matcher.js';

/** A caller's shapes. They are converted as needed, so that no second copy of them all is kept. */
export class ShapeList {
  readonly length: number;
  readonly #role: string;
  readonly #inputs: readonly ShapeLike[];

  constructor(role: string, inputs: readonly ShapeLike[]) {
    if (!Array.isArray(inputs)) throw expected('INVALID_ARGUMENT', `${role} as an array`, inputs);
    this.length = inputs.length;
    this.#role = role;
    this.#inputs = inputs.slice();
  }

  at(index: number): Shape {
    return about(`${this.#role}[${index}]`, () => Shape.from(this.#inputs[index]));
  }

  *slice({ start, end }: Range = { start: 0, end: this.length }): Generator<Shape> {
    for (let index = start; index < end; index++) yield this.at(index);
  }

  supply<Prepared>(task: Task, matcher: Matcher<Prepared>): Supply<Prepared> {
    return { length: this.length, slice: (range) => prepareAll(task, matcher, this.slice(range)) };
  }

  /** Refuses a bad shape now, and not hours into the work. */
  async check(task: Task): Promise<void> {
    for (const _ of this.slice()) await task.breathe();
  }
}
