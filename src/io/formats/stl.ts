// STL, in ASCII and binary: the distinct corners of its triangles, in order of first appearance.
import { PointSet } from '../../geometry/point-set.js';
import { checkLimit } from '../../support/limits.js';
import { inRuns, type Steps } from '../../support/task.js';
import { isBinaryStl, requireBytes, requireEnd, viewOf } from '../binary.js';
import type { Input } from '../format.js';
import { PointList } from '../point-list.js';
import { Scanner } from '../text/scanner.js';

function* readBinary({ bytes, options }: Input): Steps<PointSet> {
  const view = viewOf(bytes);
  requireBytes(bytes, 84, 'a header');
  const triangles = view.getUint32(80, true);
  checkLimit('points', 3 * triangles, options);
  requireBytes(bytes, 84 + 50 * triangles, `${triangles} triangles`);
  requireEnd(bytes, 84 + 50 * triangles);
  const points = new PointList(3, options, 3 * triangles);
  yield* inRuns(triangles, (triangle) => {
    for (let corner = 0, at = 96 + 50 * triangle; corner < 3; corner++) {
      for (let axis = 0; axis < 3; axis++, at += 4) points.next[axis] = view.getFloat32(at, true);
      points.add();
    }
  });
  return points.finish();
}

function* readAscii({ bytes, options }: Input): Steps<PointSet> {
  const scanner = new Scanner(bytes);
  const points = new PointList(3, options);
  let keyword = '';
  yield* inRuns(Infinity, () => {
    if (!scanner.nextRecord() || scanner.peek() < 32) return false;
    keyword = scanner.word().toLowerCase();
    if (keyword === 'vertex') {
      for (let axis = 0; axis < 3; axis++) points.next[axis] = scanner.number();
      points.add();
    }
    scanner.skipLine();
    return true;
  });
  if (!/^end(solid|$)/.test(keyword)) throw scanner.malformed('the file ends before endsolid');
  return points.finish();
}

function* withoutRepeats({ data, count, dropped }: PointSet): Steps<PointSet> {
  const words = new Int32Array(data.buffer, data.byteOffset, 2 * data.length);
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * count + 2)));
  let kept = 0;
  yield* inRuns(count, (index) => {
    const at = 3 * kept;
    for (let axis = 0; axis < 3; axis++) data[at + axis] = data[3 * index + axis] + 0; // -0 is 0
    let hash = 0;
    for (let word = 0; word < 6; word++) {
      hash = Math.imul(hash ^ words[2 * at + word], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    for (; slots[hash & (slots.length - 1)]; hash++) {
      const other = 3 * (slots[hash & (slots.length - 1)] - 1);
      if (
        data[other] === data[at] &&
        data[other + 1] === data[at + 1] &&
        data[other + 2] === data[at + 2]
      )
        return;
    }
    slots[hash & (slots.length - 1)] = ++kept;
  });
  return new PointSet(3, data.slice(0, 3 * kept), dropped);
}

export async function readPoints(input: Input): Promise<PointSet> {
  // Many binary files begin with "solid" too, but their count of triangles has a zero byte.
  const binary = isBinaryStl(input.bytes) || input.bytes.subarray(0, 84).includes(0);
  return input.task.run(
    withoutRepeats(await input.task.run((binary ? readBinary : readAscii)(input))),
  );
}
