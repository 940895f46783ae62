import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, or UTF-16 with a byte-order mark, as the WHATWG Encoding standard decodes them. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
