// One small set of points, in every format. Each value is exact in single precision.
export const POINTS = [
  [0, 0.5, -2],
  [1204.25, -1, 3],
  [3, 7, 0.125],
  [-8, 2, 6],
];

const lines = (line) => POINTS.map(line).join('\n');
const plain = lines((point) => point.join(' '));
const pack = (Type, values) => Buffer.from(new Type(values).buffer);
const bytesOf = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

const plyHead = (format, type) =>
  `ply\nformat ${format} 1.0\ncomment end_header is below\nelement vertex 4\n${['x', 'y', 'z'].map((axis) => `property ${type} ${axis}\n`).join('')}element face 1\nproperty list uchar int vertex_indices\nend_header\n`;
const pcdHead = (data) =>
  `# .PCD v0.7\nVERSION 0.7\nFIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nCOUNT 1 1 1\nWIDTH 2\nHEIGHT 2\nPOINTS 4\nDATA ${data}\n`;
const byField = pack(
  Float32Array,
  [0, 1, 2].flatMap((axis) => POINTS.map((point) => point[axis])),
);
const FACES = [
  [0, 1, 2],
  [2, 1, 3],
].map((face) => face.map((corner) => POINTS[corner]));

export const POINT_FILES = {
  'ascii.ply': `${plyHead('ascii', 'float')}${plain}\n3 0 1 2\n`,
  'little.ply': bytesOf(
    plyHead('binary_little_endian', 'float'),
    pack(Float32Array, POINTS.flat()),
    [3],
    pack(Int32Array, [0, 1, 2]),
  ),
  'big.ply': bytesOf(
    plyHead('binary_big_endian', 'double'),
    pack(Float64Array, POINTS.flat()).swap64(),
    [3],
    pack(Int32Array, [0, 1, 2]).swap32(),
  ),
  'ascii.pcd': `${pcdHead('ascii')}${plain}\n`,
  'binary.pcd': bytesOf(pcdHead('binary'), pack(Float32Array, POINTS.flat())),
  // A literal zero, a copy of it three bytes long, and two literal runs.
  'packed.pcd': bytesOf(
    pcdHead('binary_compressed'),
    pack(Uint32Array, [50, 48]),
    [0, 0, 32, 0, 31],
    byField.subarray(4, 36),
    [11],
    byField.subarray(36),
  ),
  'mesh.off': `OFF\n# a comment\n4 1 0\n${plain}\n3 0 1 2\n`,
  'mesh.obj': `# a comment\n${lines((point) => `v ${point.join(' ')}\nvn 0 0 1`)}\nf 1//1 2//1 -1//1\n`,
  'ascii.stl': `solid a\n${FACES.map((face) => `facet normal 0 0 1\n outer loop\n${face.map((point) => `  vertex ${point.join(' ')}\n`).join('')} endloop\nendfacet\n`).join('')}endsolid a\n`,
  'binary.stl': bytesOf(
    'solid'.padEnd(80),
    pack(Uint32Array, [2]),
    ...FACES.flatMap((face) => [pack(Float32Array, [0, 0, 1, ...face.flat()]), [0, 0]]),
  ),
  'scan.pts': `4\n${lines((point) => `${point.join(' ')} -1035 97 59 38`)}\n`,
  'specimen.tps': `LM3=4\n${plain}\nID=a\n`,
  'rows.json': JSON.stringify(POINTS.map(([x, y, z]) => ({ x, y, z }))),
};
