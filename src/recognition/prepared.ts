// What the paper's methods keep of a shape.
import { boundaryOf } from '../geometry/boundary.js';
import { type Outline, sampleOutline } from '../geometry/outline.js';
import { withScratch } from '../geometry/scratch.js';
import type { Frame, Shape } from '../geometry/shape.js';

export interface Prepared extends Outline {
  frame?: Frame;
  oriented: boolean;
}

export function prepare(shape: Shape, points: number): Prepared {
  return withScratch(() => {
    const boundary = boundaryOf(shape);
    return { ...sampleOutline(boundary, points), frame: shape.frame, oriented: boundary.oriented };
  });
}
