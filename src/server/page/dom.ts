type Tag = keyof HTMLElementTagNameMap;

/** `more` is the rest of a selector, such as a class. */
export const find = <Name extends Tag>(
  parent: ParentNode,
  tag: Name,
  more = '',
): HTMLElementTagNameMap[Name] => parent.querySelector(tag + more) as HTMLElementTagNameMap[Name];

/** Strings become text, and never markup. */
export function make<Name extends Tag>(
  tag: Name,
  ...children: (string | Node)[]
): HTMLElementTagNameMap[Name] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}
