import manifest from '../../package.json' with { type: 'json' };

export const PACKAGE: { version: string; description: string } = {
  version: manifest.version,
  description: manifest.description,
};
