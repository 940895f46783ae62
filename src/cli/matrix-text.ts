// A matrix goes out a row at a time: a large one does not fit in one string, or in memory.
import type { DistanceMatrix, Nearest } from '../index.js';
import { float32Text, textCell } from '../io/text/csv.js';

export type Rows = Iterable<Float32Array> | AsyncIterable<Float32Array>;

export interface Names {
  queries: string[];
  templates: string[];
}

export function* rowsIn({ rows, columns, data }: DistanceMatrix): Generator<Float32Array> {
  for (let row = 0; row < rows; row++) yield data.subarray(row * columns, (row + 1) * columns);
}

const rowText = (row: Float32Array): string => Array.from(row, float32Text).join(',');

/** The heading waits for the first row, so that a run that fails at once prints nothing. */
export async function* matrixText(
  rows: Rows,
  { queries, templates }: Names,
  json: boolean,
): AsyncGenerator<string> {
  const heading = json
    ? `${JSON.stringify({ rows: queries.length, columns: templates.length, queries, templates }).slice(0, -1)},"data":[`
    : `${['query', ...templates.map(textCell)].join(',')}\n`;
  let at = 0;
  for await (const row of rows) {
    if (!at) yield heading;
    yield json ? (at ? ',' : '') + rowText(row) : `${textCell(queries[at])},${rowText(row)}\n`;
    at++;
  }
  if (json) yield ']}\n';
}

export function* nearestText(
  { k, indices, distances }: Nearest,
  { queries, templates }: Names,
  json: boolean,
): Generator<string> {
  yield json ? '[' : 'query,rank,template,distance\n';
  for (const [row, query] of queries.entries()) {
    const nearest = Array.from({ length: k }, (_, rank) => ({
      name: templates[indices[row * k + rank]],
      distance: distances[row * k + rank],
    }));
    if (json) yield `${row ? ',' : ''}\n${JSON.stringify({ query, nearest })}`;
    else
      yield nearest
        .map(
          ({ name, distance }, rank) =>
            `${textCell(query)},${rank + 1},${textCell(name)},${float32Text(distance)}\n`,
        )
        .join('');
  }
  if (json) yield '\n]\n';
}
