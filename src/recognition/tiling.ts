// Cuts a matrix into tiles. The cut depends on its size alone, so a run can resume on any machines.
import { type Range, ranges } from '../support/task.js';

export interface Tile {
  number: number;
  rows: Range;
  columns: Range;
  /** Whether its columns are rows too, because the matrix is symmetric. */
  mirrored: boolean;
  /** Whether its rows and columns are the same shapes. */
  diagonal: boolean;
}

/** Describing a tile's shapes costs a twentieth of a small one. A large one takes a minute. */
const [LEAST_SIDE, GREATEST_SIDE, TILES] = [96, 1024, 150];

export class Tiling {
  readonly down: Range[];
  readonly across: Range[];
  readonly #own: boolean;
  readonly #halved: boolean;

  /** Without `columns`, the queries are matched against each other. */
  constructor(rows: number, columns: number | undefined, symmetric: boolean) {
    const width = columns ?? rows;
    const side = Math.min(Math.max(Math.sqrt((rows * width) / TILES), LEAST_SIDE), GREATEST_SIDE);
    const along = (other: number): number =>
      Math.ceil(Math.min(Math.max(side, side ** 2 / other), GREATEST_SIDE));
    this.down = [...ranges(rows, along(width))];
    this.across = [...ranges(width, along(rows))];
    this.#own = columns === undefined;
    this.#halved = this.#own && symmetric;
  }

  /** Every tile's number is below this. */
  get numbers(): number {
    return this.down.length * this.across.length;
  }

  at(number: number): Tile {
    const [band, place] = [Math.floor(number / this.across.length), number % this.across.length];
    return {
      number,
      rows: this.down[band],
      columns: this.across[place],
      mirrored: this.#halved && place > band,
      diagonal: this.#own && place === band,
    };
  }

  /** Band by band. A band's rows are complete once it and those before it are. */
  *tiles(): Generator<Tile> {
    for (let band = 0; band < this.down.length; band++) {
      for (let place = this.#halved ? band : 0; place < this.across.length; place++)
        yield this.at(band * this.across.length + place);
    }
  }
}

export const lengthOf = ({ start, end }: Range): number => end - start;
export const cellsOf = ({ rows, columns, mirrored }: Tile): number =>
  lengthOf(rows) * lengthOf(columns) * (mirrored ? 2 : 1);
