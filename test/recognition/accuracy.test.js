import { beforeAll, describe, expect, test } from 'vitest';
import { dataPath, hasData } from '../../bench/lib/data.js';
import { occlusionErrors } from '../../bench/lib/occlusion.js';
import { readPosed } from '../../bench/lib/posed.js';
import * as shapefit from '../../dist/index.js';

describe.skipIf(!hasData)('on the public benchmark data', () => {
  let kimia;
  let posed;
  beforeAll(async () => {
    kimia = await shapefit.readShapes(dataPath('kimia99/labels.csv'));
    posed = await readPosed(shapefit, dataPath('kimia99'), kimia, 5);
  }, 60_000);

  test.each([
    ['shape-context', 927],
    ['correntropy', 948],
    ['combined', 958],
  ])(
    "%s reaches the paper's %d on Kimia-99, and nearly so in any pose",
    async (method, published) => {
      expect((await shapefit.evaluate(kimia, { method })).correct).toBeGreaterThanOrEqual(
        published,
      );
      expect((await shapefit.evaluate(posed, { method })).correct).toBeGreaterThanOrEqual(
        published - 3,
      );
    },
  );

  test.each([
    ['kimia99', 980, 990],
    ['kimia216', 2300, 2370],
  ])('fused on %s finds %d, and %d when re-ranked', async (set, pairwise, reranked) => {
    const shapes = await shapefit.readShapes(dataPath(set, 'labels.csv'));
    expect((await shapefit.evaluate(shapes)).correct).toBeGreaterThanOrEqual(pairwise);
    expect((await shapefit.evaluate(shapes, { rerank: true })).correct).toBeGreaterThanOrEqual(
      reranked,
    );
  });

  test('the affine fit sees through occlusion', async () => {
    const errors = await occlusionErrors(shapefit, { method: 'correntropy' });
    expect(errors.filter((error) => error < 0.05)).toHaveLength(40);
  });
});
