import { dataPath, readJsonLines } from './data.js';
import { distance } from './errors.js';
import { mean } from './report.js';

/** For each scene: the affine fit's mean error, over the mean distance between the true points. */
export async function occlusionErrors({ compare, readShape, Transform }, options) {
  const errors = [];
  for (const { whole, scene, matrix } of readJsonLines('occlusion', 'cases.jsonl')) {
    const shapes = await Promise.all(
      [whole, scene].map((file) => readShape(dataPath('occlusion', file))),
    );
    const { transform, matches } = await compare(...shapes, options);
    const outline = matches.map((match) => match.from);
    const truth = Transform.fromMatrix(matrix).apply(outline).toArray();
    const found = transform.affine.apply(outline).toArray();
    const size = mean(truth.flatMap((a, i) => truth.slice(0, i).map((b) => distance(a, b))));
    errors.push(mean(found.map((point, i) => distance(point, truth[i]))) / size);
  }
  return errors;
}
