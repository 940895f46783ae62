// The file formats. Each reader, and its library, loads when its format first turns up.
import type { Reader } from './format.js';

interface Format {
  extensions: string[];
  /** Matches the file's first bytes, read as Latin-1. */
  signature?: RegExp;
  load(): Promise<Reader>;
}

const COLUMNS: Format = {
  extensions: ['csv', 'tsv', 'txt', 'dat', 'xy'],
  load: () => import('./formats/table.js'),
};

const FORMATS: Format[] = [
  {
    extensions: ['png', 'jpg', 'jpeg', 'jpe', 'jfif', 'tif', 'tiff', 'gif', 'webp'],
    signature: /^(\x89PNG|\xff\xd8\xff|II[*+]\0|MM\0[*+]|GIF8[79]a|RIFF....WEBP)/s,
    load: () => import('./formats/image.js'),
  },
  {
    extensions: ['bmp', 'dib'],
    signature: /^BM.{13}\0\0\0/s,
    load: () => import('./formats/bmp.js'),
  },
  COLUMNS,
];

export function extensionOf(path: string): string {
  return /\.([^./\\]+)$/.exec(path)?.[1].toLowerCase() ?? '';
}

export function hasKnownExtension(path: string): boolean {
  const extension = extensionOf(path);
  return FORMATS.some((format) => format.extensions.includes(extension));
}

/** The content decides before the name does, since files are often misnamed. */
export function readerFor(bytes: Uint8Array, path = ''): Promise<Reader> {
  const head = String.fromCharCode(...bytes.subarray(0, 1024));
  const extension = extensionOf(path);
  const format =
    FORMATS.find(({ signature }) => signature?.test(head)) ??
    FORMATS.find(({ extensions }) => extensions.includes(extension));
  return (format ?? COLUMNS).load();
}
