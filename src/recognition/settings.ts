import { ShapefitError } from '../support/errors.js';
import { type NumberRange, numberOption } from '../support/options.js';

interface Setting extends NumberRange {
  fallback: number;
  about: string;
}

function setting(
  fallback: number,
  about: string,
  least: number,
  greatest: number,
  step?: number,
): Setting {
  return { fallback, about, least, greatest, step };
}

/** The paper's settings. Lengths are in mean distances between an outline's points. */
export const SETTINGS = {
  points: setting(130, 'points sampled from each outline', 8, 512, 1),
  rings: setting(7, 'distance bins of a shape context', 2, 16, 1),
  sectors: setting(12, 'angle bins of a shape context', 2, 36, 2),
  innerRadius: setting(0.125, 'outer edge of the first ring', 1e-3, 1e3),
  outerRadius: setting(2, 'outer edge of the last ring', 1e-3, 1e3),
  affineWidth: setting(1, 'first kernel width of the affine fit', 1e-3, 1e6),
  affineAnnealing: setting(0.9, 'what each iteration multiplies that width by', 0.1, 1),
  annealingIterations: setting(20, 'iterations after which that width stays', 0, 1000, 1),
  affineIterations: setting(50, 'most iterations of the affine fit', 1, 1000, 1),
  warpWidth: setting(0.2, 'first kernel width of the thin-plate fit', 1e-3, 1e3),
  warpAnnealing: setting(0.8, 'what each iteration multiplies that width by', 0.1, 1),
  warpIterations: setting(5, 'iterations of the thin-plate fit', 0, 100, 1),
  lambda: setting(0.01, 'stiffness of the thin plate', 1e-4, 1e6),
  scoreWidth: setting(0.9 ** 20, 'kernel width of the correntropy score', 1e-3, 1e3),
};

export type Settings = Record<keyof typeof SETTINGS, number>;

export function readSettings(options: Partial<Settings>): Settings {
  const settings = {} as Settings;
  for (const name of Object.keys(SETTINGS) as (keyof Settings)[]) {
    settings[name] = numberOption(name, options[name], SETTINGS[name].fallback, SETTINGS[name]);
  }
  const { innerRadius, outerRadius, affineWidth, affineAnnealing, annealingIterations } = settings;
  if (innerRadius >= outerRadius) {
    throw new ShapefitError(
      'INVALID_OPTION',
      `expected innerRadius below outerRadius, but got ${innerRadius} and ${outerRadius}`,
    );
  }
  if (options.scoreWidth === undefined) {
    const annealed = affineWidth * affineAnnealing ** annealingIterations;
    const { least, greatest } = SETTINGS.scoreWidth;
    settings.scoreWidth = Math.min(Math.max(annealed, least), greatest);
  }
  return settings;
}
