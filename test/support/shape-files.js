// Small files of shapes, in the formats that are text.
export const svg = (body, attributes = 'viewBox="0 0 100 100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${attributes}>${body}</svg>`;

const square = (low, high) => [
  [low, low],
  [high, low],
  [high, high],
  [low, high],
  [low, low],
];
const feature = (name, type, coordinates) => ({
  type: 'Feature',
  properties: { name, Class: 'barn' },
  geometry: { type, coordinates },
});

export const SHAPE_FILES = {
  'map.geojson': JSON.stringify({
    type: 'FeatureCollection',
    features: [
      feature('yard', 'Polygon', [square(10, 14), square(11, 12)]),
      feature('path', 'LineString', [
        [0, 0, 5],
        [1, 2, 5],
      ]),
      feature('metres', 'MultiPolygon', [[square(5e5, 5e5 + 9)], [square(6e5, 6e5 + 9)]]),
    ],
  }),
  'coco.json': JSON.stringify({
    categories: [{ id: 3, name: 'cat' }],
    annotations: [
      { id: 7, category_id: 3, segmentation: [[1, 1, 9, 1, 1, 4]] },
      // Both are rows 1 to 3 of columns 10 and 11.
      { id: 8, category_id: 3, segmentation: { size: [5, 13], counts: [51, 3, 2, 3, 6] } },
      { id: 9, category_id: 4, segmentation: { size: [5, 13], counts: 'c13204' } },
    ],
  }),
  'wings.tps':
    'LM=1\r\n9,5 9\r\nCURVES=1\r\nPOINTS=5\r\n0 0\r\n4 0\r\n4 4\r\n0 4\r\n0 1\r\nIMAGE=a.jpg\r\nID=left wing\r\nSCALE=0,5\r\n\r\nlm=3\r\n0 0\r\n4 0\r\n0 3\r\nID=right\r\n',
  'lines.svg': svg(
    '<style>.a{fill:none;stroke:red}</style><g class="a" transform="translate(5 0)"><path d="M0 0q40 0 40 40v20"/></g>',
  ),
  'outlines.json': JSON.stringify([
    { name: 'a', label: 'oak', points: square(0, 2) },
    { rings: [square(0, 3)], closed: false, name: 'b' },
  ]),
  'table.csv': 'Leaves\nid;x;y\n"a";0;0,5\na;4;0\na;0;3\nb;1;1\nb;2;7\nb;0;3\n',
  'bits.pbm': 'P1\n4 4\n0000\n0110\n0100\n0000\n',
  'grey.pgm': 'P5 3 3 255 aaaazaaaa',
};
