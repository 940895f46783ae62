import { createRequire } from 'node:module';
import { messageOf, ShapefitError } from '../support/errors.js';
import type { Addon } from './addon.js';

function open(variant: string): Addon {
  const platform = `${process.platform}-${process.arch}`;
  const folder = process.env.SHAPEFIT_ADDON_DIR ?? `../../prebuilds/${platform}`;
  try {
    return createRequire(import.meta.url)(`${folder}/${variant}.node`);
  } catch (cause) {
    const reason = messageOf(cause).split('\n')[0];
    throw new ShapefitError(
      'ADDON_UNAVAILABLE',
      `the addon for ${platform} did not load (${reason}); npm run build makes it`,
      { cause },
    );
  }
}

let loaded: Addon | undefined;

/** The fastest build that this processor runs. The baseline build is the one that can tell. */
export function addon(): Addon {
  if (!loaded) {
    const forced = process.env.SHAPEFIT_CPU;
    const first = open(forced || 'baseline');
    loaded = !forced && first.runsV3 ? open('x86-64-v3') : first;
  }
  return loaded;
}
