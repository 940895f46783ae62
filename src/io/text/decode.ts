import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { ShapefitError, show } from '../../support/errors.js';

/** UTF-8, or UTF-16 with a byte-order mark, as the WHATWG Encoding standard decodes them. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

export function utf8Of(bytes: Uint8Array): Uint8Array {
  return Buffer.from(decodeText(bytes));
}

/** Names that lost letters in decoding could run together, so they are refused. */
export function checkedName(name: string | undefined, line?: number): string | undefined {
  if (!name?.includes('\ufffd')) return name || undefined;
  throw new ShapefitError('MALFORMED_FILE', `${show(name)} is not UTF-8; save the file as UTF-8`, {
    line,
  });
}
