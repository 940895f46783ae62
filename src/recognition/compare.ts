import { Shape, type ShapeLike } from '../geometry/shape.js';
import { Crew } from '../native/crew.js';
import { about } from '../support/errors.js';
import { type Comparison, prepareAll } from './matcher.js';
import { type MatchOptions, matcherFor } from './methods.js';

/** How alike two shapes are, and how the first maps onto the second. */
export async function compare(
  query: ShapeLike,
  template: ShapeLike,
  options: MatchOptions = {},
): Promise<Comparison> {
  const matcher = matcherFor(options);
  const shapes = [
    about('query', () => Shape.from(query)),
    about('template', () => Shape.from(template)),
  ];
  return Crew.run(options, async (crew) => {
    const [first, second] = await prepareAll(crew, matcher, shapes);
    const comparison = await matcher.compare(crew, first, second);
    crew.report(1, 1);
    return comparison;
  });
}
