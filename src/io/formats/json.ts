// JSON of any of the kinds that hold shapes or points.
import { messageOf, ShapefitError } from '../../support/errors.js';
import type { Contents, Input } from '../format.js';
import { cocoItems } from '../json/coco.js';
import { geoJsonItems } from '../json/geojson.js';
import { labelMeItems } from '../json/labelme.js';
import { recordItems } from '../json/records.js';
import { decodeText } from '../text/decode.js';

export function parseJson(bytes: Uint8Array): unknown {
  const text = decodeText(bytes);
  try {
    return JSON.parse(text);
  } catch (cause) {
    const position = Number(/position (\d+)/.exec(messageOf(cause))?.[1] ?? text.length);
    const line = text.slice(0, position).split('\n').length;
    throw new ShapefitError(
      'MALFORMED_FILE',
      `the JSON is damaged or cut short (${messageOf(cause)})`,
      { line, cause },
    );
  }
}

export async function readShapes({ bytes, options }: Input): Promise<Contents> {
  const json = parseJson(bytes);
  const items =
    geoJsonItems(json, options) ??
    cocoItems(json, options) ??
    labelMeItems(json, options) ??
    recordItems(json, options);
  return items
    ? { items }
    : { nothing: 'expected GeoJSON, COCO annotations, shapes or points in the JSON' };
}
