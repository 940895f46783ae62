import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { dataPath, hasData } from '../../bench/lib/data.js';
import { readPoints, readShapes } from '../../dist/index.js';
import { boundingBox, signedArea } from '../../dist/internals.js';
import { boxOf } from '../support/figures.js';

const entries = hasData ? JSON.parse(readFileSync(dataPath('formats/expected.json'))) : [{}];

function expectNear(found, wanted, tolerance) {
  for (const [at, value] of wanted.entries())
    expect(Math.abs(found[at] - value)).toBeLessThanOrEqual(tolerance);
}

describe.skipIf(!hasData)('public files', () => {
  test.each(entries)('$file', async (entry) => {
    const path = dataPath('formats', entry.file);
    for (const source of [path, readFileSync(path)]) {
      if (entry.kind === 'points') {
        const points = await readPoints(source);
        expect(points).toMatchObject({
          dimension: entry.dimension,
          count: entry.count,
          dropped: 0,
        });
        const { low, high } = boundingBox([points]);
        expectNear([...low, ...high], [...entry.min, ...entry.max], 1e-7);
        if (entry.items && entry.dimension === 2)
          expect(await readShapes(source)).toHaveLength(entry.items);
        continue;
      }
      const shapes = await readShapes(source);
      const [{ rings }, box] = [shapes[0], boxOf(shapes[0])];
      expect(shapes).toHaveLength(entry.items);
      if (entry.box) expectNear(box, entry.box, entry.width || entry.rle ? 1.5 : 1e-9);
      if (entry.aspect) expect((box[2] - box[0]) / (box[3] - box[1])).toBeCloseTo(entry.aspect, 2);
      if (entry.rings) expect(rings).toHaveLength(entry.rings);
      if (entry.parts)
        expect(
          rings.filter((ring) => signedArea(ring.data) * signedArea(rings[0].data) > 0),
        ).toHaveLength(entry.parts);
    }
  });
});
