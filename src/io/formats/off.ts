// Geomview's OFF, with or without colours and normals.
import type { PointSet } from '../../geometry/point-set.js';
import { checkLimit } from '../../support/limits.js';
import { inRuns } from '../../support/task.js';
import type { Input } from '../format.js';
import { PointList } from '../point-list.js';
import { utf8Of } from '../text/decode.js';
import { Scanner } from '../text/scanner.js';

export async function readPoints({ bytes, options, task }: Input): Promise<PointSet> {
  const scanner = new Scanner(utf8Of(bytes));
  scanner.nextRecord();
  // The keyword is optional, and ModelNet's files run the first count on from it.
  scanner.at +=
    /^(ST)?C?N?OFF/i.exec(scanner.bytes.toString('latin1', scanner.at, scanner.at + 7))?.[0]
      .length ?? 0;
  scanner.nextRecord();
  const [vertices, faces] = [scanner.count(), scanner.count()];
  scanner.skipLine();
  checkLimit('points', vertices, options);
  const points = new PointList(3, options);
  await task.run(
    inRuns(vertices, (index) => {
      scanner.expectRecord(index, vertices, 'vertices');
      for (let axis = 0; axis < 3; axis++) points.next[axis] = scanner.number();
      points.add();
      scanner.skipLine();
    }),
  );
  await task.run(
    inRuns(faces, (index) => {
      scanner.expectRecord(index, faces, 'faces');
      for (let left = scanner.count(); left > 0; left--) {
        if (scanner.count() >= vertices)
          throw scanner.malformed('a face has a vertex that the file lacks');
      }
      scanner.skipLine();
    }),
  );
  scanner.expectEnd();
  return points.finish();
}
