import loaders from '#prebuilds';
import { notLoaded, ShapefitError } from '../support/errors.js';
import type { Addon } from './addon.js';
import { hostPlatform } from './platform.js';

function opened(name: string, load: () => unknown): Addon {
  try {
    const exports = load();
    if (typeof exports === 'object') return exports as Addon;
    throw new Error(
      'a bundler gave its path: esbuild needs --loader:.node=copy, and webpack node-loader',
    );
  } catch (cause) {
    throw notLoaded(`the addon ${name}`, cause);
  }
}

function open(name: string): Addon {
  if (loaders[name]) return opened(`${name}.node`, loaders[name]);
  const others = new Set(Object.keys(loaders).map((other) => other.split('/')[0]));
  throw new ShapefitError(
    'ADDON_UNAVAILABLE',
    `there is no addon ${name}.node, only those for ${[...others].join(', ')}; to build one, install shapefit from its git repository, with CMake and a C++20 compiler`,
  );
}

/** The fastest build that this processor runs. The baseline build is the one that can tell. */
function choose(): Addon {
  const { SHAPEFIT_ADDON: file, SHAPEFIT_CPU: cpu } = process.env;
  if (file) {
    return opened(file, () => {
      const module = { exports: {} };
      process.dlopen(module, file);
      return module.exports;
    });
  }
  const platform = hostPlatform();
  const baseline = open(`${platform}/baseline`);
  return baseline.runsV3 && cpu !== 'baseline' ? open(`${platform}/x86-64-v3`) : baseline;
}

let loaded: Addon | undefined;

export function addon(): Addon {
  loaded ??= choose();
  return loaded;
}
