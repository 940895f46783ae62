// The dragon's range scans, beside Open3D. Times run from loaded points to the matrix.

import * as shapefit from '../../dist/index.js';
import { identity } from '../../dist/internals.js';
import { runPeer } from '../lib/peer.js';
import { mean, median, report, speedUp, timed } from '../lib/report.js';
import { degreesBetween, pairsApart, readDragon } from '../lib/scans.js';

function figures(results, pairs) {
  const errors = results.map(({ matrix }, at) => degreesBetween(matrix, pairs[at].truth));
  return {
    errors,
    ms: mean(results.map(({ ms }) => ms)),
    found: errors.filter((error) => error < 3).length,
  };
}

async function row(name, pairs, options, peerJob) {
  const results = [];
  for (const { moving, fixed } of pairs) {
    const { result, ms } = await timed(() =>
      shapefit.register(moving.points, fixed.points, { threads: 1, ...options }),
    );
    results.push({ matrix: result.transform.matrix, ms, converged: result.converged });
  }
  const own = figures(results, pairs);
  const unnoticed = results.filter(({ converged }, at) => converged && own.errors[at] >= 3).length;
  const paths = pairs.map(({ moving, fixed }) => [moving.path, fixed.path]);
  const ran = peerJob && runPeer('open3d_registration.py', { ...peerJob, pairs: paths });
  const peer = ran && figures(ran, pairs);
  const cells = ({ found, errors, ms }) => [found, median(errors).toFixed(2), ms.toFixed(1)];
  return [
    name,
    ...cells(own),
    unnoticed,
    ...(peer ? [...cells(peer), speedUp(peer.ms, own.ms)] : []),
  ];
}

export async function run({ quick }) {
  const scans = await readDragon(shapefit);
  const initial = identity(3);
  await row('warm-up', pairsApart(scans, 24), { initial });
  const rows = [
    ['', 'of 30', 'median °', 'ms', 'wrong yet converged', 'Open3D', 'median °', 'ms', 'faster'],
  ];
  for (const gap of [24, 48, 72, 96]) {
    rows.push(
      await row(
        `any pose, ${gap}°`,
        pairsApart(scans, gap),
        {},
        (!quick || gap === 24) && { local: false },
      ),
    );
  }
  rows.push(
    await row('from the identity, 24°', pairsApart(scans, 24), { initial }, { local: true }),
  );
  for (const gap of [24, 48])
    rows.push(
      await row(`l2 from the identity, ${gap}°`, pairsApart(scans, gap), { initial, method: 'l2' }),
    );
  report('Dragon scans, rigid, on one thread: pairs within 3°, and the mean time', rows);
}
