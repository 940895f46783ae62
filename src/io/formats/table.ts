// Delimited text: columns of numbers, or a list of files.
import { joined, PointSet } from '../../geometry/point-set.js';
import { Shape } from '../../geometry/shape.js';
import { expected, ShapefitError } from '../../support/errors.js';
import { checkLimit } from '../../support/limits.js';
import type { Steps } from '../../support/task.js';
import type { Contents, Input, Item, ReadOptions } from '../format.js';
import { PointList } from '../point-list.js';
import { findLayout, type Layout } from '../text/columns.js';
import { checkedName, decodeText } from '../text/decode.js';
import { findLabelList } from '../text/label-list.js';
import { eachPoint } from '../text/point-rows.js';

const NO_COLUMNS = 'expected a known format, two or more columns of numbers, or a file,label list';

interface Group {
  id?: string;
  label?: string;
  line: number;
  rings: Map<string, number[]>;
}

function* groupsOf(text: string, layout: Layout, options: ReadOptions): Steps<Group[]> {
  const groups = new Map<string, Group>();
  const point = new Float64Array(layout.coordinates.length);
  const { keys, label, ring } = layout;
  // Spreadsheets often give an id or a label on its first row only.
  const latest = new Map<number | undefined, string>();
  let count = 0;
  let values: number[] | undefined;
  const valuesFor = (line: number): number[] => {
    const ids = keys.map((column) => latest.get(column) ?? '');
    const key = JSON.stringify([latest.get(label), ids]);
    const id = checkedName(ids.join('/') || latest.get(label), line);
    const group = groups.get(key) ?? {
      id,
      label: checkedName(latest.get(label)?.normalize(), line),
      line,
      rings: new Map(),
    };
    groups.set(key, group);
    const part = latest.get(ring) ?? '';
    return group.rings.get(part) ?? group.rings.set(part, []).get(part);
  };
  const naming = [...keys, label, ring].filter((column) => column !== undefined);
  yield* eachPoint(text, layout, point, naming.length > 0, (line, cells) => {
    if (!Number.isFinite(point[0] + point[1]))
      throw expected('INVALID_POINTS', 'finite coordinates', point.join(' '), { line });
    for (const column of naming) {
      if (!cells[column] || cells[column] === latest.get(column)) continue;
      latest.set(column, cells[column]);
      values = undefined;
    }
    values ??= valuesFor(line);
    for (let axis = 0; axis < point.length; axis++) values.push(point[axis]);
    if (++count % 4096 === 0) checkLimit('points', count, options);
  });
  checkLimit('points', count, options);
  return [...groups.values()];
}

/** A map's outline may lie on a hill, but any other must be level. */
function flattened(ring: PointSet, geographic: boolean, line: number): PointSet {
  const { data, dimension, count } = ring;
  if (dimension === 2) return ring;
  const uneven = data.find((value, at) => at % 3 === 2 && !Object.is(value + 0, data[2] + 0));
  if (uneven !== undefined && !geographic)
    throw expected('INVALID_POINTS', `a flat outline, with z = ${data[2]} throughout`, uneven, {
      line,
    });
  return new PointSet(
    2,
    new Float64Array(2 * count).map((_, at) => data[at + (at >> 1)]),
  );
}

function itemsOf(groups: Group[], { geographic, strokes, coordinates }: Layout): Item[] {
  // Ids that start again in each class need the class beside them.
  const repeats = new Set(groups.map(({ id }) => id)).size < groups.length;
  return groups.map(({ id, label, line, rings }) => {
    const sets = (): PointSet[] =>
      Array.from(
        rings.values(),
        (values) => new PointSet(coordinates.length, new Float64Array(values)),
      );
    return {
      id: repeats ? `${label}/${id}` : id,
      label,
      points: () => joined(sets()),
      shape: () =>
        Shape.fromRings(
          sets().map((ring) => flattened(ring, geographic, line)),
          { closed: !strokes, frame: geographic ? 'geographic' : undefined },
        ),
    };
  });
}

export async function readShapes({ bytes, options, task }: Input): Promise<Contents> {
  const text = decodeText(bytes);
  const list = findLabelList(text);
  if (list) return { list };
  const layout = findLayout(text, options);
  if (!layout && text.includes('\0'))
    throw new ShapefitError('UNSUPPORTED_FORMAT', `${NO_COLUMNS}, but this is no text`);
  if (!layout) return { nothing: NO_COLUMNS };
  const doubtful = layout.headed && !layout.named;
  if (layout.named || layout.coordinates.length === 2) {
    return { items: itemsOf(await task.run(groupsOf(text, layout, options)), layout), doubtful };
  }
  const reason = `an outline has 2 columns of numbers, but this has ${layout.coordinates.length}; add a header that names x and y`;
  const shape = (): never => {
    throw new ShapefitError('AMBIGUOUS_INPUT', reason, { line: layout.firstLine });
  };
  return { items: [{ shape }], doubtful };
}

/** Beyond three, unnamed columns are taken for colours, normals or intensity. */
function coordinateColumns(
  { coordinates, named, headed, counted, firstLine }: Layout,
  { dimension }: ReadOptions,
): number[] {
  const ambiguous = (why: string): ShapefitError =>
    new ShapefitError(
      'AMBIGUOUS_INPUT',
      `${why}; add a header that names x, y and z, or set the dimension option`,
      { line: firstLine },
    );
  if (dimension !== undefined) {
    if (
      Number.isInteger(dimension) &&
      dimension >= 2 &&
      dimension <= Math.min(coordinates.length, 16)
    )
      return coordinates.slice(0, dimension);
    throw expected(
      'INVALID_OPTION',
      `dimension to be from 2 to the file's ${Math.min(coordinates.length, 16)}`,
      dimension,
    );
  }
  if (named || coordinates.length === 2) return coordinates;
  if (counted) throw ambiguous('the first column may be a coordinate or may number the rows');
  if (headed && coordinates.length > 3)
    throw ambiguous(`any of ${coordinates.length} columns may be coordinates`);
  return coordinates.slice(0, 3);
}

export async function readPoints({ bytes, options, task }: Input): Promise<PointSet> {
  const text = decodeText(bytes);
  const found = findLayout(text, options);
  if (!found) throw new ShapefitError('UNSUPPORTED_FORMAT', NO_COLUMNS);
  const layout = { ...found, coordinates: coordinateColumns(found, options) };
  const points = new PointList(layout.coordinates.length, options);
  await task.run(eachPoint(text, layout, points.next, false, () => points.add()));
  return points.finish();
}
