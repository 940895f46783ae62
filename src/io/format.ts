// What the reader of a file format gets and gives.
import type { PointSet } from '../geometry/point-set.js';
import type { Shape, ShapeOptions } from '../geometry/shape.js';
import type { Background, Picture } from '../raster/picture.js';
import type { ShapefitError } from '../support/errors.js';
import type { LimitOptions } from '../support/limits.js';
import type { Task, TaskOptions } from '../support/task.js';

export interface ReadOptions extends TaskOptions, LimitOptions, ShapeOptions {
  /** For readShape and readPoints: which of a file's many, by its id or its position from 0. */
  pick?: string | number;
  /** The decimal mark in columns of numbers, where the file leaves it open. */
  decimal?: '.' | ',';
  /** For readPoints: how many columns of numbers are coordinates, where no header says. */
  dimension?: number;
  /** Multiplies the coordinates in a TPS file by its SCALE. */
  scale?: boolean;
  /** Makes a shape of each separate object in an image (as `true` does), or of each pixel value. */
  split?: boolean | 'objects' | 'labels';
  /** Which side of an image is the background, where its border would mislead. */
  background?: Background;
  /** Goes on past bad files, and bad shapes in a file of many, and is told of each. */
  onSkip?: (error: ShapefitError) => void;
  /** Is told of each file in a folder that is no shape, such as a README. */
  onIgnore?: (file: string) => void;
  /** Is told the path of each file that is opened. */
  onRead?: (path: string) => void;
}

export interface Input {
  bytes: Uint8Array;
  options: ReadOptions;
  task: Task;
}

export interface ListEntry {
  file: string;
  label?: string;
  line?: number;
}

/** One shape of a file. It is made on demand, so that a bad one spoils no other. */
export interface Item {
  id?: string;
  label?: string;
  shape(): Shape | Promise<Shape>;
  /** What readPoints gives, if not the shape's vertices. */
  points?(): PointSet;
}

export type Contents =
  /** A doubtful table has a header that names no coordinates, and may hold measurements. */
  | { items: Item[]; doubtful?: boolean }
  | { list: () => ListEntry[] }
  | { nothing: string /* why this is no file of shapes */ };

/** A format offers one or more of these, and the others follow from them. */
export interface Reader {
  readPicture?(input: Input): Promise<Picture>;
  readShapes?(input: Input): Promise<Contents>;
  readPoints?(input: Input): Promise<PointSet>;
}
