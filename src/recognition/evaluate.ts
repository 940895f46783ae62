import type { ShapeLike } from '../geometry/shape.js';
import { ShapefitError } from '../support/errors.js';
import { Task } from '../support/task.js';
import { distanceMatrix, type MatrixOptions } from './distance-matrix.js';
import { DEFAULT_METHOD, type Method } from './methods.js';
import { measureRetrieval, type Retrieval } from './retrieval.js';
import { ShapeList } from './shape-list.js';

export interface Evaluation extends Retrieval {
  method: Method;
  reranked: boolean;
  shapes: number;
  classes: number;
}

export function labelsOf(shapes: readonly ShapeLike[]): string[] {
  const list = new ShapeList('shapes', shapes);
  return Array.from(list.slice(), ({ name, label }, index) => {
    if (label !== undefined) return label;
    throw new ShapefitError(
      'INVALID_ARGUMENT',
      `expected a label on every shape, but ${name ?? `shapes[${index}]`} has none; ` +
        'use a file,label list, or a subfolder for each class',
    );
  });
}

/** Matches labelled shapes against each other, and measures how well each finds its class. */
export async function evaluate(
  shapes: readonly ShapeLike[],
  options: Omit<MatrixOptions, 'against'> = {},
): Promise<Evaluation> {
  const task = new Task(options);
  const labels = labelsOf(shapes);
  const classes = new Set(labels).size;
  if (classes === labels.length) {
    throw new ShapefitError('INVALID_ARGUMENT', 'expected a class of two shapes, but got none');
  }
  const matrix = await distanceMatrix(shapes, { ...options, against: undefined });
  // The paper, whose methods alone are not symmetric, makes each shape in turn the template.
  const retrieval = await task.run(measureRetrieval(matrix, labels));
  return {
    method: options.method ?? DEFAULT_METHOD,
    reranked: options.rerank ?? false,
    shapes: labels.length,
    classes,
    ...retrieval,
  };
}
