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

async function round(pairs, options, peerJob) {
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
  return { own, peer, unnoticed, ratio: peer?.ms / own.ms };
}

/** Short jobs take turns with the peer, and the round with the median ratio is reported. */
async function row(name, pairs, options, peerJob, count = 1) {
  const rounds = [];
  while (rounds.length < count) rounds.push(await round(pairs, options, peerJob));
  const { own, peer, unnoticed } = rounds.sort((a, b) => a.ratio - b.ratio)[count >> 1];
  const cells = ({ found, errors, ms }) => [found, median(errors).toFixed(2), ms.toFixed(1)];
  return [
    name,
    ...cells(own),
    unnoticed,
    ...(peer ? [...cells(peer), speedUp(peer.ms, own.ms)] : []),
  ];
}

/** Where little overlaps, a count has some luck in it. A few points fewer show how much. */
async function shortened(scans) {
  const rows = [['points dropped', '48°', '72°', '96°']];
  for (const dropped of [37, 74, 111]) {
    const cut = ({ points }) => ({
      points: { dimension: 3, data: points.data.subarray(3 * dropped) },
    });
    rows.push([dropped]);
    for (const gap of [48, 72, 96]) {
      const pairs = pairsApart(scans, gap).map(({ moving, fixed, truth }) => ({
        moving: cut(moving),
        fixed: cut(fixed),
        truth,
      }));
      rows.at(-1).push((await round(pairs, { threads: undefined })).own.found);
    }
  }
  report('The same from any pose, without the first points of each scan', rows);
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
    await row(
      'from the identity, 24°',
      pairsApart(scans, 24),
      { initial },
      { local: true },
      quick ? 1 : 15,
    ),
  );
  for (const gap of [24, 48])
    rows.push(
      await row(`l2 from the identity, ${gap}°`, pairsApart(scans, gap), { initial, method: 'l2' }),
    );
  report('Dragon scans, rigid, on one thread: pairs within 3°, and the mean time', rows);
  if (!quick) await shortened(scans);
}
