// Wavefront OBJ: its v records. With no count to go by, faces are what shows that some are missing.
import type { PointSet } from '../../geometry/point-set.js';
import { ShapefitError } from '../../support/errors.js';
import { inRuns } from '../../support/task.js';
import type { Input } from '../format.js';
import { PointList } from '../point-list.js';
import { decodeText } from '../text/decode.js';
import { Scanner } from '../text/scanner.js';

const [VERTEX, FACE] = Buffer.from('vf');

export async function readPoints({ bytes: file, options, task }: Input): Promise<PointSet> {
  // A backslash carries a record on to the next line.
  const bytes = Buffer.from(decodeText(file).replace(/(?<=[\d \t])\\\r?\n(?=[-+.\d \t])/g, ' '));
  const scanner = new Scanner(bytes);
  const points = new PointList(3, options);
  const highest = { vertex: 0, line: 0 };
  const readFace = (): void => {
    let corners = 0;
    for (; !scanner.atLineEnd() && scanner.peek() > 32; corners++) {
      const vertex = scanner.plainNumber();
      if (vertex > highest.vertex) Object.assign(highest, { vertex, line: scanner.line });
      if (bytes[scanner.at] > 32) scanner.skipWord();
    }
    if (corners < 3 && scanner.ended) throw scanner.malformed('the file ends within a face');
  };
  await task.run(
    inRuns(Infinity, () => {
      if (!scanner.nextRecord()) return false;
      const start = scanner.skipWord();
      const keyword = scanner.at === start + 1 ? bytes[start] : 0;
      if (keyword === FACE) readFace();
      if (keyword === VERTEX) {
        for (let axis = 0; axis < 3; axis++) points.next[axis] = scanner.number();
        points.add();
      }
      scanner.skipLine();
      return true;
    }),
  );
  if (highest.vertex <= points.records) return points.finish();
  const reason = `a face has vertex ${highest.vertex}, but the file has ${points.records}`;
  throw new ShapefitError('MALFORMED_FILE', reason, { line: highest.line });
}
