import type { Steps } from '../support/task.js';

/** How strongly each pixel belongs to the object, from 0 to 255, inside a margin of one 0. */
export class Field {
  readonly width: number;
  readonly height: number;
  readonly stride: number;
  readonly values: Uint8Array;
  /** The object is where the values are above this. It is never a whole number. */
  level = 127.5;

  /** Where its first pixel lies in the whole image. */
  readonly origin: readonly number[];

  constructor(width: number, height: number, origin: readonly number[] = [0, 0]) {
    this.origin = origin;
    this.width = width;
    this.height = height;
    this.stride = width + 2;
    this.values = new Uint8Array(this.stride * (height + 2));
  }

  index(x: number, y: number): number {
    return (y + 1) * this.stride + x + 1;
  }

  /** Calls `visit` with each row's number and the index of its first pixel. */
  *eachRow(visit: (y: number, start: number) => void): Steps<void> {
    const rowsPerStep = Math.ceil(30_000 / this.width);
    for (let y = 0; y < this.height; y++) {
      visit(y, this.index(0, y));
      if (y % rowsPerStep === rowsPerStep - 1) yield;
    }
  }
}
