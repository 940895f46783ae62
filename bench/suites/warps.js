// Non-rigid fits of small figures, beside cpd.
import { register } from '../../dist/index.js';
import { runCpd } from '../lib/cpd.js';
import { readJsonLines } from '../lib/data.js';
import { fitError, meanError, rmsRadius } from '../lib/errors.js';
import { mean, report, speedUp, timed } from '../lib/report.js';

const FITS = {
  'auto, tps': { transform: 'tps' },
  'l2, tps': { method: 'l2', transform: 'tps', initial: 'centroids' },
  'kernel-correlation, tps': {
    method: 'kernel-correlation',
    transform: 'tps',
    initial: 'centroids',
  },
  'em, gaussian': { method: 'em', transform: 'gaussian', initial: 'centroids' },
};

async function figures() {
  const rows = [['', '', '% of radius', 'ms', 'v. cpd']];
  for (const trial of readJsonLines('gmmreg/cases.jsonl')) {
    const percent = (error) => ((100 * error) / rmsRadius(trial.fixed)).toFixed(3);
    const peer = runCpd(trial.moving, trial.fixed);
    if (peer)
      rows.push([
        trial.name,
        'cpd',
        percent(meanError(peer.moved, trial.truth)),
        peer.ms.toFixed(1),
      ]);
    for (const [name, options] of Object.entries(FITS)) {
      const { result, ms } = await timed(
        () => register(trial.moving, trial.fixed, { threads: 1, ...options }),
        9,
      );
      rows.push([
        trial.name,
        name,
        percent(fitError(result, trial)),
        ms.toFixed(1),
        speedUp(peer?.ms, ms),
      ]);
    }
  }
  report(
    `gmmreg's figures on one thread${process.env.SHAPEFIT_CPD ? '' : ' (SHAPEFIT_CPD adds cpd)'}`,
    rows,
  );
}

export async function run({ quick }) {
  await figures();
  const rows = [['', 'mean error', 'ms']];
  for (const name of ['deformation', 'noise', 'outliers', 'occlusion', 'rotation']) {
    const trials = readJsonLines(`chui-rangarajan/fish-${name}.jsonl`).filter(
      (_, at) => !quick || at % 5 === 0,
    );
    const errors = [];
    const { ms } = await timed(async () => {
      for (const trial of trials)
        errors.push(
          fitError(await register(trial.moving, trial.fixed, { transform: 'tps' }), trial),
        );
    });
    rows.push([name, mean(errors).toFixed(4), (ms / trials.length).toFixed(0)]);
  }
  report("Chui and Rangarajan's fish: tps from any pose, on all threads", rows);
}
