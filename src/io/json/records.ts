// Plain JSON: points, rows of a table, or shapes as Shape.toJSON writes them.
import { MAX_DIMENSION, type PointSet } from '../../geometry/point-set.js';
import { Shape, type ShapeLike } from '../../geometry/shape.js';
import { expected } from '../../support/errors.js';
import { checkLimit } from '../../support/limits.js';
import { isRecord, numberOption } from '../../support/options.js';
import type { Item, ReadOptions } from '../format.js';
import { PointList } from '../point-list.js';
import { arrayOf, fieldOf, LABEL_FIELDS, nameOf } from './values.js';

const POINT_FIELDS = ['points', 'outline', 'contour', 'vertices', 'coordinates', 'landmarks'];

const isPoint = (value: unknown): boolean =>
  Array.isArray(value)
    ? value.length > 1 && (typeof value[0] === 'number' || value[0] === null)
    : isRecord(value) && ('x' in value || 'X' in value) && !Array.isArray(fieldOf(value, 'x'));

function coordinatesOf(point: unknown): unknown[] {
  if (!isRecord(point)) return arrayOf(point, 'coordinates');
  const [x, y, z] = [point.x ?? point.X ?? null, point.y ?? point.Y ?? null, point.z ?? point.Z];
  return 'z' in point || 'Z' in point ? [x, y, z ?? null] : [x, y];
}

/** JSON has no NaN, and writes null for it. */
function pointsOf(rows: unknown[][], options: ReadOptions): PointSet {
  const points = new PointList(
    Math.min(Math.max(rows[0].length, 2), MAX_DIMENSION),
    options,
    rows.length,
  );
  for (const [index, row] of rows.entries()) {
    if (
      row.length !== points.next.length ||
      row.some((value) => value !== null && typeof value !== 'number')
    ) {
      throw expected(
        'INVALID_POINTS',
        `${points.next.length} numbers in point ${index}`,
        JSON.stringify(row.slice(0, 17).map(nameOf)),
      );
    }
    points.next.set(row.map((value) => (value ?? Number.NaN) as number));
    points.add();
  }
  return points.finish();
}

function outlineItem(points: unknown[], owner: unknown, options: ReadOptions): Item {
  checkLimit('points', points.length, options);
  const dimension = numberOption('dimension', options.dimension, undefined, {
    least: 2,
    greatest: MAX_DIMENSION,
    step: 1,
  });
  return {
    id: nameOf(fieldOf(owner, 'id', 'name')),
    label: nameOf(fieldOf(owner, ...LABEL_FIELDS)),
    points: () =>
      pointsOf(
        points.map((point) => coordinatesOf(point).slice(0, dimension)),
        options,
      ),
    shape: () =>
      Shape.fromOutline(points.map(coordinatesOf) as number[][], {
        closed: fieldOf(owner, 'closed') as boolean,
      }),
  };
}

/** Rows with the same id and label are one shape, unless the id only numbers the points. */
function groupedItems(rows: unknown[], options: ReadOptions): Item[] {
  const key = (row: unknown): string =>
    JSON.stringify([nameOf(fieldOf(row, 'id', 'name')), nameOf(fieldOf(row, ...LABEL_FIELDS))]);
  const plain = !isRecord(rows[0]) || key(rows[0]) === '[null,null]';
  const groups = Map.groupBy(plain ? [] : rows, key);
  if (plain || 2 * groups.size > rows.length) return [outlineItem(rows, undefined, options)];
  return Array.from(groups.values(), (group) => outlineItem(group, group[0], options));
}

function itemOf(value: unknown, options: ReadOptions): Item | undefined {
  if (isRecord(value) && 'rings' in value) {
    return {
      id: nameOf(value.name),
      label: nameOf(value.label),
      shape: () => Shape.from(value as ShapeLike),
    };
  }
  const columns = ['x', 'y', 'z'].map((axis) => fieldOf(value, axis)).filter(Array.isArray);
  const longest = columns.reduce((a, b) => (b.length > a.length ? b : a), []);
  const points =
    columns.length > 1
      ? longest.map((_, row) => columns.map((column) => column[row]))
      : (fieldOf(value, ...POINT_FIELDS) ?? value);
  // OpenCV wraps each point of a contour in an array of its own.
  const rows = Array.isArray(points) && points[0]?.length === 1 ? points.flat() : points;
  return Array.isArray(rows) && isPoint(rows[0]) ? outlineItem(rows, value, options) : undefined;
}

/** Undefined if this holds no points. */
export function recordItems(json: unknown, options: ReadOptions): Item[] | undefined {
  if (Array.isArray(json) && isPoint(json[0])) return groupedItems(json, options);
  const single = itemOf(json, options);
  if (single) return [single];
  const many = fieldOf(json, 'shapes') ?? json;
  if (!Array.isArray(many) || !itemOf(many[0], options)) return undefined;
  const refused = (value: unknown): Item => ({
    shape: () => {
      throw expected('MALFORMED_FILE', 'a shape or its points', value);
    },
  });
  return many.map((value) => itemOf(value, options) ?? refused(value));
}
