import * as fc from 'fast-check';
import { test } from 'vitest';
import { readPoints, readShapes, ShapefitError } from '../../dist/index.js';
import { POINT_FILES } from '../support/point-files.js';
import { SHAPE_FILES } from '../support/shape-files.js';

const WORDS = [
  '',
  '-1',
  '0',
  '1e999',
  '4294967295',
  'null',
  '[]',
  '{}',
  '"',
  ',',
  '\n',
  ' ',
  '#',
  '\0',
  '\xff',
  'list',
  '__proto__',
];
const edit = fc.tuple(
  fc.nat(),
  fc.nat(12),
  fc.oneof(fc.constantFrom(...WORDS), fc.string({ maxLength: 2 })),
  fc.boolean(),
);

/** Replaces some bytes, or a whole word or number. */
function edited(text, [place, length, insert, wholeWord]) {
  const words = [...text.matchAll(/"[^"]*"|[\w.-]+/g)];
  const word = wholeWord && words[place % words.length];
  const [start, count] = word ? [word.index, word[0].length] : [place % (text.length + 1), length];
  return text.slice(0, start) + insert + text.slice(start + count);
}

test.each(Object.entries({ ...POINT_FILES, ...SHAPE_FILES }))(
  'a damaged %s gives finite points or a ShapefitError',
  (name, content) => {
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const bytes = Buffer.from(
        edits.reduce(edited, Buffer.from(content).toString('latin1')),
        'latin1',
      );
      const sets =
        name in POINT_FILES
          ? readPoints(bytes).then((points) => [points])
          : readShapes(bytes).then((shapes) => shapes.flatMap(({ rings }) => rings));
      try {
        return (await sets).every(({ data }) => data.every(Number.isFinite));
      } catch (error) {
        if (!(error instanceof ShapefitError)) throw error;
        return true;
      }
    });
    return fc.assert(property, {
      numRuns: Number(process.env.SHAPEFIT_FUZZ_RUNS ?? 100) / (name.endsWith('svg') ? 4 : 1),
    });
  },
);
