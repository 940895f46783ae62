// The properties that decide what an element draws: from attributes, style sheets and `style`.
import { compile } from 'css-select';
import { DomUtils } from 'htmlparser2';
import type { Element } from './document.js';

export type Style = Record<string, string>;

const PROPERTIES = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'display',
  'visibility',
  'clip-path',
  'mask',
];

function declarations(text = ''): Style {
  return Object.fromEntries(
    text.split(';').map((declaration) => declaration.split(':').map((part) => part.trim())),
  );
}

interface Rule {
  matches(element: Element): boolean;
  specificity: number;
  style: Style;
}

function rulesOf(root: Element): Rule[] {
  const sheets = DomUtils.textContent(DomUtils.getElementsByTagName('style', root));
  const rules = sheets
    .replace(/\/\*.*?(\*\/|$)/gs, '')
    .split('}')
    .flatMap((rule) => {
      const [selectors, body] = rule.split('{');
      return selectors.split(',').flatMap((selector) => {
        const count = (part: RegExp): number => selector.match(part)?.length ?? 0;
        const specificity = 1e4 * count(/#/g) + 100 * count(/[.[:]/g) + count(/(^|[\s>+~])\w/g);
        try {
          return [
            {
              matches: compile(selector, { xmlMode: true }),
              specificity,
              style: declarations(body),
            },
          ];
        } catch {
          return []; // CSS passes over a rule that it does not understand
        }
      });
    });
  return rules.sort((a, b) => a.specificity - b.specificity);
}

export function styler(root: Element): (element: Element, inherited: Style) => Style {
  const rules = rulesOf(root);
  return (element, inherited) => {
    const matching = rules.filter((rule) => rule.matches(element)).map((rule) => rule.style);
    const style = { ...inherited };
    for (const source of [element.attribs, ...matching, declarations(element.attribs.style)]) {
      for (const property of PROPERTIES) {
        if (source[property] && source[property] !== 'inherit')
          style[property] = source[property].trim().toLowerCase();
      }
    }
    return style;
  };
}
