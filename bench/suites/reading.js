// Reading, beside Open3D and OpenCV; and each reader at two sizes.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PointSet, readPoints, readShapes } from '../../dist/index.js';
import { pointsAs, replaceFile } from '../../dist/internals.js';
import { dataPath } from '../lib/data.js';
import { runPeer } from '../lib/peer.js';
import { report, speedUp, timed } from '../lib/report.js';
import { SIZED_FILES } from '../lib/sized-files.js';
import { surface } from '../lib/surface.js';

async function besidePeers(folder) {
  const points = new PointSet(
    3,
    surface(1e6, 1).data.map((value) => Number(value.toFixed(6))),
  );
  const clouds = ['ascii', 'binary'].map((name) => join(folder, `${name}.ply`));
  for (const path of clouds) await replaceFile(path, pointsAs(path, points, path === clouds[0]));
  const list = dataPath('mpeg7/labels.csv');
  const images = readFileSync(list, 'utf8')
    .match(/^.*\.png/gm)
    .map((file) => dataPath('mpeg7', file));
  const peer = runPeer('readers.py', { clouds, images });
  const rows = [['', 'ms', 'processor ms', 'peer ms', 'faster']];
  // Images are decoded off the main thread, so the ratio counts the time of every thread.
  const row = async (name, peerMs, read) => {
    const before = process.cpuUsage();
    const { ms } = await timed(read, 3);
    const { user, system } = process.cpuUsage(before);
    const spent = (user + system) / 3000;
    rows.push([
      name,
      ms.toFixed(0),
      spent.toFixed(0),
      peerMs?.toFixed(0) ?? '',
      speedUp(peerMs, Math.max(ms, spent)),
    ]);
  };
  await row('PLY of 1,000,000, ASCII (Open3D)', peer?.clouds[0], () => readPoints(clouds[0]));
  await row('the same, binary', peer?.clouds[1], () => readPoints(clouds[1]));
  await row("MPEG-7's 1,400 images (OpenCV)", peer?.images, () => readShapes(list, { threads: 1 }));
  report('Reading', rows);
}

async function growth() {
  const rows = [['', 'ms', 'ms at ten times the size', 'ratio']];
  for (const [name, { size, make, read }] of Object.entries(SIZED_FILES)) {
    const times = [];
    for (const count of [size, 10 * size]) {
      const bytes = Buffer.from(await make(count));
      times.push((await timed(() => read(bytes), 5)).ms);
    }
    rows.push([name, ...times.map((ms) => ms.toFixed(1)), (times[1] / times[0]).toFixed(1)]);
  }
  report('Each reader at a usual size, and at ten times that', rows);
}

export async function run({ quick }) {
  const folder = mkdtempSync(join(tmpdir(), 'shapefit-'));
  await besidePeers(folder).finally(() => rmSync(folder, { recursive: true }));
  if (!quick) await growth();
}
