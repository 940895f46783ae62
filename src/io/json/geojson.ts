// GeoJSON (RFC 7946): one shape for each feature.
import { boundingBox, PointSet } from '../../geometry/point-set.js';
import { Shape } from '../../geometry/shape.js';
import { expected, ShapefitError } from '../../support/errors.js';
import { checkLimit } from '../../support/limits.js';
import { isRecord } from '../../support/options.js';
import type { Item, ReadOptions } from '../format.js';
import { arrayOf, fieldOf, LABEL_FIELDS, nameOf } from './values.js';

/** How deeply each geometry nests its lines of positions. */
const DEPTHS = new Map([
  ['LineString', 0],
  ['MultiLineString', 1],
  ['Polygon', 1],
  ['MultiPolygon', 2],
]);

interface Line {
  points: PointSet;
  closed: boolean;
}

function linesOf(geometry: unknown, options: ReadOptions, nesting = 0): Line[] {
  checkLimit('nesting', nesting, options);
  const { type, coordinates, geometries } = isRecord(geometry)
    ? geometry
    : ({} as Record<string, unknown>);
  if (type === 'GeometryCollection') {
    return arrayOf(geometries, 'geometries').flatMap((part) => linesOf(part, options, nesting + 1));
  }
  const depth = DEPTHS.get(type as string);
  if (depth === undefined) throw expected('DEGENERATE', 'a polygon or a line', type ?? geometry);
  return [coordinates].flat(depth).map((line) => {
    const positions = arrayOf(line, 'positions');
    checkLimit('points', positions.length, options);
    const points = PointSet.from(
      positions.map((position) => arrayOf(position, 'coordinates').slice(0, 2) as number[]),
    );
    const meets = `${points.at(0)}` === `${points.at(points.count - 1)}`;
    return { points, closed: meets || `${type}`.endsWith('Polygon') };
  });
}

function shapeOf(geometry: unknown, projected: boolean, options: ReadOptions): Shape {
  const lines = linesOf(geometry, options);
  if (!lines.length) throw new ShapefitError('DEGENERATE', 'the geometry is empty');
  const rings = lines.map((line) => line.points);
  // The standard allows only degrees, but files in metres or pixels are common.
  const { low, high } = boundingBox(rings);
  const inDegrees =
    !projected && low[0] >= -360 && high[0] <= 360 && low[1] >= -90.001 && high[1] <= 90.001;
  return Shape.fromRings(rings, {
    closed: lines.every((line) => line.closed),
    frame: inDegrees ? 'geographic' : 'plane',
  });
}

function positionsOf(geometry: unknown, options: ReadOptions, nesting = 0): unknown[][] {
  checkLimit('nesting', nesting, options);
  const within = fieldOf(geometry, 'geometries', 'coordinates') ?? geometry;
  if (!Array.isArray(within)) return [];
  return typeof within[0] === 'number'
    ? [within]
    : within.flatMap((part) => positionsOf(part, options, nesting + 1));
}

/** With heights, if every position has one. */
function pointsOf(geometry: unknown, options: ReadOptions): PointSet {
  const positions = positionsOf(geometry, options);
  checkLimit('points', positions.length, options);
  const dimension = positions.every((position) => position.length > 2) ? 3 : 2;
  return PointSet.from(positions.map((position) => position.slice(0, dimension) as number[]));
}

const geometryOf = (feature: unknown): unknown =>
  fieldOf(feature, 'type') === 'Feature' ? (fieldOf(feature, 'geometry') ?? null) : feature;

/** Undefined if this is no GeoJSON. */
export function geoJsonItems(json: unknown, options: ReadOptions): Item[] | undefined {
  const isGeo = (value: unknown): boolean =>
    isRecord(value) &&
    /^(Feature(Collection)?|GeometryCollection|(Multi)?(Point|LineString|Polygon))$/.test(
      nameOf(value.type) ?? '',
    );
  if (!isGeo(Array.isArray(json) ? json[0] : json)) return undefined;
  const system = nameOf(fieldOf(fieldOf(fieldOf(json, 'crs'), 'properties'), 'name'));
  // EPSG numbers its geographic systems from 4000 to 4999.
  const projected = /EPSG\D+(?!4\d{3}$)\d+$/i.test(system ?? '');
  const features =
    fieldOf(json, 'type') === 'FeatureCollection'
      ? arrayOf(fieldOf(json, 'features'), 'features')
      : [json].flat();
  const geometries = features.map(geometryOf);
  if (features.length && geometries.every((geometry) => fieldOf(geometry, 'type') === 'Point')) {
    return [
      {
        shape: () => shapeOf(geometries[0], projected, options),
        points: () => pointsOf(geometries, options),
      },
    ];
  }
  return features.map((feature, at) => {
    const properties = fieldOf(feature, 'properties');
    const geometry = geometries[at];
    return {
      id: nameOf(fieldOf(feature, 'id') ?? fieldOf(properties, 'id', 'name')),
      label: nameOf(fieldOf(properties, ...LABEL_FIELDS)),
      shape: () => shapeOf(geometry, projected, options),
      points: () => pointsOf(geometry, options),
    };
  });
}
