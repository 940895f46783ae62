// As much of CSS as drawing programs write: attributes, rules for a tag, class or id, and `style`.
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

export function styler(root: Element): (element: Element, inherited: Style) => Style {
  const rules = new Map<string, Style>();
  const sheets = DomUtils.textContent(DomUtils.getElementsByTagName('style', root));
  for (const rule of sheets.replace(/\/\*.*?(\*\/|$)/gs, '').split('}')) {
    const [selectors, body] = rule.split('{');
    for (const selector of selectors.split(',').map((text) => text.trim())) {
      rules.set(selector, { ...rules.get(selector), ...declarations(body) });
    }
  }
  return ({ name, attribs }, inherited) => {
    const selectors = [
      '*',
      name,
      ...(attribs.class ?? '').split(/\s+/).map((word) => `.${word}`),
      `#${attribs.id}`,
    ];
    const style = { ...inherited };
    for (const source of [
      attribs,
      ...selectors.map((selector) => rules.get(selector)),
      declarations(attribs.style),
    ]) {
      for (const property of PROPERTIES) {
        if (source?.[property] && source[property] !== 'inherit')
          style[property] = source[property].trim().toLowerCase();
      }
    }
    return style;
  };
}
