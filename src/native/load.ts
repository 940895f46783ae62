import loaders from '#prebuilds';
import { messageOf, ShapefitError } from '../support/errors.js';
import { systemFile } from '../support/system-file.js';
import type { Addon } from './addon.js';

function hostPlatform(): string {
  const isMusl =
    process.platform === 'linux' && systemFile('/proc/self/maps').includes('/ld-musl-');
  return `${isMusl ? 'linuxmusl' : process.platform}-${process.arch}`;
}

function open(name: string): Addon {
  const load = loaders[name];
  if (!load) {
    const others = new Set(Object.keys(loaders).map((other) => other.split('/')[0]));
    throw new ShapefitError(
      'ADDON_UNAVAILABLE',
      `there is no addon ${name}.node, only those for ${[...others].join(', ')}; to build one, install shapefit from its git repository, with CMake and a C++20 compiler`,
    );
  }
  try {
    const exports = load();
    if (typeof exports === 'object') return exports as Addon;
    throw new Error(
      'a bundler gave its path: esbuild needs --loader:.node=copy, and webpack node-loader',
    );
  } catch (cause) {
    const reason = messageOf(cause).split('\n')[0];
    throw new ShapefitError(
      'ADDON_UNAVAILABLE',
      `the addon ${name}.node did not load (${reason})`,
      { cause },
    );
  }
}

/** The fastest build that this processor runs. The baseline build is the one that can tell. */
function choose(): Addon {
  const { SHAPEFIT_ADDON: file, SHAPEFIT_CPU: cpu } = process.env;
  if (file) {
    const module = { exports: {} as Addon };
    process.dlopen(module, file);
    return module.exports;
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
