// The file formats. Each reader, and its library, loads when its format first turns up.
import { ShapefitError } from '../support/errors.js';
import { isBinaryStl } from './binary.js';
import type { Reader } from './format.js';

interface Format {
  extensions: string;
  /** Tests the file's first bytes, read as Latin-1. */
  signature?: { test(head: string, bytes: Uint8Array): boolean };
  load(): Promise<Reader>;
  /** Importing a module again takes as long as reading a small file. */
  loaded?: Promise<Reader>;
}

const COLUMNS: Format = {
  extensions: 'csv tsv txt dat xy xyz xyzn xyzrgb pts asc',
  load: () => import('./formats/table.js'),
};

const FORMATS: Format[] = [
  { extensions: 'png', signature: /^\x89PNG/, load: () => import('./formats/png.js') },
  {
    extensions: 'jpg jpeg jpe jfif tif tiff gif webp',
    signature: /^(\xff\xd8\xff|II[*+]\0|MM\0[*+]|GIF8[79]a|RIFF....WEBP)/s,
    load: () => import('./formats/image.js'),
  },
  { extensions: 'bmp dib', signature: /^BM.{13}\0\0\0/s, load: () => import('./formats/bmp.js') },
  {
    extensions: 'pbm pgm ppm pnm',
    // Unlike a table of points named P1, P2, ...
    signature: /^P[1-6](?!.*\s+P\d)\s+[#\d]/,
    load: () => import('./formats/pnm.js'),
  },
  { extensions: 'ply', signature: /^ply\s/i, load: () => import('./formats/ply.js') },
  { extensions: 'pcd', signature: /^FIELDS .*\s+SIZE /m, load: () => import('./formats/pcd.js') },
  {
    extensions: 'stl',
    signature: { test: (head, bytes) => isBinaryStl(bytes) || /^\s*solid.*\s+facet\s/i.test(head) },
    load: () => import('./formats/stl.js'),
  },
  {
    extensions: 'off',
    signature: /^(\s|#.*\n)*(ST)?C?N?OFF[\s\d]/,
    load: () => import('./formats/off.js'),
  },
  {
    extensions: 'obj',
    signature: /^(v([ \t]+[-+.\d]\S*){3}.*\s+v[ \tnt]|mtllib )/m,
    load: () => import('./formats/obj.js'),
  },
  {
    extensions: 'tps',
    signature: /^[ \t]*LM3?[ \t]*=[ \t]*\d/im,
    load: () => import('./formats/tps.js'),
  },
  {
    extensions: 'svg',
    signature: /^\s*<(\?xml|!--|!DOCTYPE svg|svg[\s>])/,
    load: () => import('./formats/svg.js'),
  },
  {
    extensions: 'json geojson',
    signature: /^\s*(\{\s*["}]|\[\s*[[{\]])/,
    load: () => import('./formats/json.js'),
  },
  COLUMNS,
];

/** Pictures, drawings and scans that no reader takes. In a folder they are bad files, not clutter. */
const UNREADABLE =
  'heic heif avif jxl jp2 psd tga ico eps ai dxf dwg shp svgz las laz e57 vtk vtp glb gltf fbx npy'.split(
    ' ',
  );

export const INDEX_START = 'SQLite format 3\0';

export function extensionOf(path: string): string {
  return /\.([^./\\]+)$/.exec(path)?.[1].toLowerCase() ?? '';
}

function formatByName(path: string): Format | undefined {
  const extension = extensionOf(path);
  return FORMATS.find((format) => format.extensions.split(' ').includes(extension));
}

export function hasKnownExtension(path: string): boolean {
  return formatByName(path) !== undefined || UNREADABLE.includes(extensionOf(path));
}

/** The content decides before the name does, since files are often misnamed. */
export function readerFor(bytes: Uint8Array, path = ''): Promise<Reader> {
  const head = Buffer.from(bytes.subarray(0, 2048))
    .toString('latin1')
    .replace(/^\xef\xbb\xbf/, '');
  const format =
    FORMATS.find(({ signature }) => signature?.test(head, bytes)) ?? formatByName(path);
  if (head.startsWith(INDEX_START))
    throw new ShapefitError(
      'UNSUPPORTED_FORMAT',
      'this is a database; if it is an index, `shapefit index export` gives its shapes',
    );
  const foreign = head.startsWith('# vtk DataFile')
    ? 'vtk'
    : !format && hasKnownExtension(path) && extensionOf(path);
  if (foreign) {
    throw new ShapefitError(
      'UNSUPPORTED_FORMAT',
      `.${foreign} files are not read; convert this one`,
    );
  }
  const chosen = format ?? COLUMNS;
  chosen.loaded ??= chosen.load();
  return chosen.loaded;
}
