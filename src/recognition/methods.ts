import { checkOptions, choiceOption, flagOption } from '../support/options.js';
import type { TaskOptions } from '../support/task.js';
import { COMBINED, CORRENTROPY, ContextMatcher, SHAPE_CONTEXT } from './context-matcher.js';
import type { Matcher } from './matcher.js';
import { OrderedMatcher } from './ordered-matcher.js';
import { FUSED, INNER } from './ordered-scores.js';
import { readSettings, type Settings } from './settings.js';

const MATCHERS = {
  'shape-context': (settings, mirror) => new ContextMatcher(SHAPE_CONTEXT, settings, mirror),
  correntropy: (settings, mirror) => new ContextMatcher(CORRENTROPY, settings, mirror),
  combined: (settings, mirror) => new ContextMatcher(COMBINED, settings, mirror),
  'inner-distance': (_, mirror) => new OrderedMatcher(INNER, mirror),
  fused: (_, mirror) => new OrderedMatcher(FUSED, mirror),
} satisfies Record<string, (settings: Settings, mirror: boolean) => Matcher>;

export type Method = keyof typeof MATCHERS;
export const METHODS = Object.keys(MATCHERS) as Method[];
export const DEFAULT_METHOD: Method = 'fused';

export interface MatchOptions extends TaskOptions, Partial<Settings> {
  method?: Method;
  /** Whether a mirror image counts as the same shape. It does by default. */
  mirror?: boolean;
}

export function matcherFor(options: MatchOptions): Matcher {
  checkOptions(options);
  const method = choiceOption('method', options.method, DEFAULT_METHOD, METHODS);
  return MATCHERS[method](readSettings(options), flagOption('mirror', options.mirror, true));
}
