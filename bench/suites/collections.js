// Retrieval on the three labelled sets, and classification of the marine animals.
import { distanceMatrix, readShapes, selectPrototypes } from '../../dist/index.js';
import { Crew, finish, least, METHODS, measureRetrieval, rerank } from '../../dist/internals.js';
import { dataPath } from '../lib/data.js';
import { report } from '../lib/report.js';

const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** Quantiles of the distances within classes, and between them. */
function bands({ data, rows: size }, labels) {
  const [same, other] = [[], []];
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < row; column++)
      (labels[row] === labels[column] ? same : other).push(data[row * size + column]);
  }
  const quantiles = (values, shares) => {
    const sorted = Float32Array.from(values).sort();
    return shares.map((share) => sorted[Math.floor(share * sorted.length)].toFixed(2));
  };
  return [...quantiles(same, [0.05, 0.5, 0.95]), ...quantiles(other, [0.001, 0.01, 0.05, 0.5])];
}

async function retrieval(quick) {
  const spreads = [['', 'same class: 5%', '50%', '95%', 'other class: 0.1%', '1%', '5%', '50%']];
  const rows = [['', 'method', 'pairwise', 're-ranked']];
  for (const set of ['kimia99', 'kimia216', ...(quick ? [] : ['mpeg7'])]) {
    const shapes = await readShapes(dataPath(set, 'labels.csv'));
    const labels = shapes.map((shape) => shape.label);
    for (const method of ['combined', 'inner-distance', 'fused'].slice(Number(set === 'mpeg7'))) {
      const matrix = await distanceMatrix(shapes, { method });
      const score = () => {
        const { correct, bullseye } = finish(measureRetrieval(matrix, labels));
        return set === 'mpeg7' ? percent(bullseye) : correct;
      };
      const pairwise = score();
      if (method === 'fused') spreads.push([set, ...bands(matrix, labels)]);
      await Crew.run({}, (crew) => rerank(crew, matrix, matrix));
      rows.push([set, method, pairwise, score()]);
    }
  }
  report('Correct matches (Kimia) and bullseye (MPEG-7)', rows);
  report('Distances under fused', spreads);
}

async function marine() {
  const templates = await readShapes(dataPath('marine/templates.csv'));
  const queries = await readShapes(dataPath('marine/queries.csv'));
  const rows = [['method', 'prototypes', 'by them', 'by all templates']];
  for (const method of METHODS) {
    const accuracy = async (against) => {
      const { data, columns } = await distanceMatrix(queries, { against, method });
      const nearest = (row) =>
        against[least(data.subarray(row * columns, (row + 1) * columns), 1)[0]];
      return percent(
        queries.filter(({ label }, row) => nearest(row).label === label).length / queries.length,
      );
    };
    const prototypes = await selectPrototypes(templates, { clusters: 3, method });
    rows.push([method, prototypes.length, await accuracy(prototypes), await accuracy(templates)]);
  }
  report('Marine animals classified, with prototypes from 3 clusters', rows);
}

export async function run({ quick }) {
  await retrieval(quick);
  await marine();
}
