// What the reader of a file format gets and gives.
import type { Shape, ShapeOptions } from '../geometry/shape.js';
import type { ShapefitError } from '../support/errors.js';
import type { LimitOptions } from '../support/limits.js';
import type { Task, TaskOptions } from '../support/task.js';

export interface ReadOptions extends TaskOptions, LimitOptions, ShapeOptions {
  /** For readShape: which shape of a file of many, by its id or its position from 0. */
  pick?: string | number;
  /** The decimal mark in columns of numbers, where the file leaves it open. */
  decimal?: '.' | ',';
  /** Goes on past bad files in a folder or list, and is told of each. */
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

/** A shape's name here is its id within the file, if it has one. */
export type Contents =
  | { shapes: Shape[] }
  | { list: ListEntry[] }
  | { nothing: string /* why this is no file of shapes */ };

export interface Reader {
  readShapes(input: Input): Promise<Contents>;
}
