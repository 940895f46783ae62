import { Shape, type ShapeLike } from '../geometry/shape.js';
import { about, expected } from '../support/errors.js';
import type { Range, Task } from '../support/task.js';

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

  *slice({ start, end }: Range): Generator<Shape> {
    for (let index = start; index < end; index++) yield this.at(index);
  }

  /** Refuses a bad shape now, and not hours into the work. */
  async check(task: Task): Promise<void> {
    for (const _ of this.slice({ start: 0, end: this.length })) await task.breathe();
  }
}
