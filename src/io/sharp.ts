import type sharp from 'sharp';
import { notLoaded } from '../support/errors.js';

let loaded: Promise<typeof sharp> | undefined;

/** A bundler would hoist a static import, and an app that reads no image would then need sharp. */
export function loadSharp(): Promise<typeof sharp> {
  loaded ??= import('sharp').then(
    (module) => module.default,
    (cause) => Promise.reject(notLoaded('the package sharp, which pictures need,', cause)),
  );
  return loaded;
}
