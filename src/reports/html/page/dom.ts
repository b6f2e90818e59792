/** The page is built from elements and text nodes alone, so no text can become markup. */
import { writeJson } from '../../../definitions/json.ts';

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

export const note = (words: string): HTMLElement => el('p', 'note', words);

export const badge = (words: string, tone = ''): HTMLElement => el('span', `badge ${tone}`, words);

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

const LONGEST_AT_FIRST = 1500;

/** A long text shows its start, and the rest on request. */
export function text(className: string, value: unknown, longest = LONGEST_AT_FIRST): HTMLElement {
  const whole = typeof value === 'string' ? value : (writeJson(value) ?? '');
  if (whole.length <= longest) return el('div', `text ${className}`, whole);
  const more = el('button', '', `Show all ${whole.length.toLocaleString('en')} characters`);
  const shown = el('div', `text ${className}`, `${whole.slice(0, longest)}… `, more);
  more.addEventListener('click', () => {
    shown.replaceChildren(whole);
    shown.tabIndex = -1;
    shown.focus({ preventScroll: true });
  });
  return shown;
}

export const part = (label: string, ...children: (Child | Child[])[]): HTMLElement =>
  el('div', 'part', el('span', 'note', label), el('div', 'stack', ...children));
