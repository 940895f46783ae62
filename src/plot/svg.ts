// The few SVG elements that plots are made of.

export const INK = '#1f2933';
export const MUTED = '#7b8794';
export const RULE = '#d9dee4';
/** Told apart by colour-blind readers too. */
export const MOVING = '#d55e00';
export const FIXED = '#0072b2';

type Attributes = Record<string, string | number>;

/** Names and labels stay text. XML has no way to write control characters at all. */
function escapeText(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

const rounded = (value: number): number => Math.round(value * 100) / 100;

export function element(name: string, attributes: Attributes, children = ''): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? rounded(value) : escapeText(value)}"`,
  );
  return `<${name}${pairs.join('')}>${children}</${name}>\n`;
}

export function text(x: number, y: number, content: string, attributes: Attributes = {}): string {
  return element('text', { x, y, fill: INK, ...attributes }, escapeText(content));
}

/** Keeps the end of a long name, where a path has its file. */
export function shortened(name: string, length: number): string {
  const characters = [...name];
  return characters.length > length ? `…${characters.slice(1 - length).join('')}` : name;
}

export function pathData(lines: number[][][], closed: boolean): string {
  const line = (points: number[][]): string =>
    `M${points.map(([x, y]) => `${rounded(x)} ${rounded(y)}`).join('L')}${closed ? 'Z' : ''}`;
  return lines.map(line).join('');
}

export function page(width: number, height: number, title: string, body: string): string {
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    'font-family': 'Helvetica, Arial, DejaVu Sans, sans-serif',
    'font-size': 13,
  };
  const heading = text(16, 28, title, { 'font-size': 16, 'font-weight': 'bold' });
  return element(
    'svg',
    attributes,
    element('rect', { width, height, fill: 'white' }) + heading + body,
  );
}
