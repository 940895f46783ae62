// A file of each format, of any size.
import sharp from 'sharp';
import { readPoints, readShapes } from '../../dist/index.js';
import { surface } from './surface.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const ring = (shift) =>
  times(50, (k) =>
    [(shift % 80) + Math.cos(k / 8), Math.sin(k / 8)].map((value) => Number(value.toFixed(4))),
  );

function lines(count, prefix = '') {
  const { data } = surface(count, 1);
  return times(
    count,
    (at) =>
      `${prefix}${data
        .subarray(3 * at, 3 * at + 3)
        .map((value) => value.toFixed(5))
        .join(' ')}\n`,
  );
}

function disc(pixels) {
  const side = Math.round(Math.sqrt(pixels));
  const inside = (at) => Math.hypot((at % side) / side - 0.5, at / side / side - 0.5) < 0.4;
  return { side, data: new Uint8Array(side * side).map((_, at) => (inside(at) ? 255 : 0)) };
}

const points = (make) => ({ size: 30_000, read: readPoints, make });
const shapes = (make, size = 500) => ({ size, read: readShapes, make });
const picture = (make) => shapes((pixels) => make(disc(pixels)), 1e6);

export const SIZED_FILES = {
  PLY: points(
    (n) =>
      `ply\nformat ascii 1.0\nelement vertex ${n}\nproperty float x\nproperty float y\nproperty float z\nend_header\n${lines(n).join('')}`,
  ),
  PCD: points(
    (n) =>
      `FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nWIDTH ${n}\nHEIGHT 1\nPOINTS ${n}\nDATA ascii\n${lines(n).join('')}`,
  ),
  XYZ: points((n) => lines(n).join('')),
  OBJ: points((n) => lines(n, 'v ').join('')),
  OFF: points((n) => `OFF\n${n} 0 0\n${lines(n).join('')}`),
  STL: points((n) => {
    const corners = lines(n, 'vertex ');
    const facet = (at) =>
      `facet normal 0 0 1\nouter loop\n${corners.slice(3 * at, 3 * at + 3).join('')}endloop\nendfacet\n`;
    return `solid a\n${times(n / 3, facet).join('')}endsolid a\n`;
  }),
  CSV: shapes(
    (n) =>
      `id,x,y\n${times(n, (id) =>
        ring(id)
          .map((point) => `${id},${point}\n`)
          .join(''),
      ).join('')}`,
  ),
  TPS: shapes((n) =>
    times(n, (id) => `LM=50\n${ring(id).join('\n').replaceAll(',', ' ')}\nID=${id}\n`).join(''),
  ),
  JSON: shapes((n) => JSON.stringify(times(n, ring))),
  GeoJSON: shapes((n) =>
    JSON.stringify(times(n, (id) => ({ type: 'Polygon', coordinates: [ring(id)] }))),
  ),
  COCO: shapes((n) => JSON.stringify(times(n, (id) => ({ segmentation: [ring(id).flat()] })))),
  SVG: shapes(
    (n) =>
      `<svg xmlns="http://www.w3.org/2000/svg">${times(n, (id) => `<polygon points="${ring(id)}"/>`).join('')}</svg>`,
    100,
  ),
  PNG: picture(({ side, data }) =>
    sharp(data, { raw: { width: side, height: side, channels: 1 } })
      .png()
      .toBuffer(),
  ),
  PGM: picture(({ side, data }) => Buffer.concat([Buffer.from(`P5 ${side} ${side} 255\n`), data])),
};
