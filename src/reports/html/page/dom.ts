/** The page is built from elements and text nodes alone, so no text can become markup. */
export type Child = Node | string | false | undefined;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

export const card = (title: string, ...children: (Child | Child[])[]): HTMLElement =>
  el('section', 'card', el('h2', '', title), ...children);

export const note = (text: string): HTMLElement => el('p', 'note', text);

export const badge = (text: string, tone = ''): HTMLElement => el('span', `badge ${tone}`, text);

/** Its content is made when it is first opened. */
export function disclosure(summary: Child[], content: () => Child[], isOpen = false): HTMLDetailsElement {
  const details = el('details', '', el('summary', '', summary));
  const fill = (): void => {
    if (details.childElementCount === 1) details.append(el('div', 'inside', content()));
  };
  details.addEventListener('toggle', fill);
  if (isOpen) fill();
  details.open = isOpen;
  return details;
}
