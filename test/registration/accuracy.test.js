import { describe, expect, test } from 'vitest';
import { hasData, readJsonLines } from '../../bench/lib/data.js';
import { fitError, rmsRadius } from '../../bench/lib/errors.js';
import { mean } from '../../bench/lib/report.js';
import { degreesBetween, pairsApart, readDragon } from '../../bench/lib/scans.js';
import { readPoints, register } from '../../dist/index.js';

describe.skipIf(!hasData)('on the public benchmark data', () => {
  test('dragon scans meet from any pose, and a failure says so', async () => {
    const scans = await readDragon({ readPoints });
    for (const [gap, least] of [
      [48, 30],
      [96, 15],
    ]) {
      let found = 0;
      for (const { moving, fixed, truth } of pairsApart(scans, gap)) {
        const { transform, converged } = await register(moving.points, fixed.points);
        const error = degreesBetween(transform.matrix, truth);
        if (error < 3) found++;
        if (error > 10) expect(converged).toBe(false);
      }
      expect(found).toBeGreaterThanOrEqual(least);
    }
  });

  test.each([
    ['deformation', 0.003],
    ['noise', 0.023],
    ['outliers', 0.01],
    ['occlusion', 0.017],
    ['rotation', 0.02],
  ])('the fish under %s', async (name, bound) => {
    const trials = readJsonLines(`chui-rangarajan/fish-${name}.jsonl`).filter(
      (_, at) => at % 10 === 0,
    );
    const errors = trials.map(async (trial) =>
      fitError(await register(trial.moving, trial.fixed, { transform: 'tps' }), trial),
    );
    expect(mean(await Promise.all(errors))).toBeLessThan(bound);
  });

  test.each([
    [{ transform: 'tps' }, [0.2, 2, 0.02]],
    [{ transform: 'tps', method: 'l2', initial: 'centroids' }, [0.3, undefined, 0.3]],
    [
      { transform: 'tps', method: 'kernel-correlation', initial: 'centroids' },
      [0.3, undefined, 0.3],
    ],
    [{ transform: 'gaussian', method: 'em', initial: 'centroids' }, [0.1, undefined, 0.02]],
  ])("gmmreg's figures by %j", async (options, percents) => {
    for (const [at, trial] of readJsonLines('gmmreg/cases.jsonl').entries()) {
      if (!percents[at]) continue;
      const error = fitError(await register(trial.moving, trial.fixed, options), trial);
      expect((100 * error) / rmsRadius(trial.fixed)).toBeLessThan(percents[at]);
    }
  });
});
