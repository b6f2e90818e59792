/**
 * HTML as a reader would have it: no scripts, styles or menus, and each link with its whole address.
 * Nothing is indented or aligned, because that can turn a small page into a huge text.
 */
import { convert, type FormatCallback, type SelectorDefinition } from 'html-to-text';
import { httpUrl } from '../../network/request.ts';

const MAX_DEPTH = 500;
const LONGEST_LINK = 300;

const each = (selectors: string, format: string, options = {}): SelectorDefinition[] =>
  selectors.split(' ').map((selector) => ({ selector, format, options }));

const SELECTORS = [
  ...each('nav noscript template svg iframe img hr', 'skip'),
  ...each('title h1 h2 h3 h4 h5 h6 blockquote table dl', 'paragraph'),
  ...each('ul ol tr dt dd caption figcaption summary option', 'block', {
    leadingLineBreaks: 1,
    trailingLineBreaks: 1,
  }),
  ...each('td+td th+td td+th th+th', 'inlineSurround', { prefix: ' | ' }),
  ...each('del s', 'inlineSurround', { prefix: '~~', suffix: '~~' }),
  ...each('li', 'item'),
  ...each('a', 'link'),
];

const item: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 1 });
  builder.addInline('- ');
  walk(element.children, builder);
  builder.closeBlock({ trailingLineBreaks: 1 });
};

const linkFrom =
  (base: URL | undefined): FormatCallback =>
  (element, walk, builder) => {
    walk(element.children, builder);
    const href: string = element.attribs?.href ?? '';
    const target = href === '' || href.startsWith('#') ? undefined : httpUrl(href, base)?.href;
    if (target && target.length <= LONGEST_LINK) builder.addInline(` [${target}]`);
  };

/** `base` is the page's own address, from which its links start. */
export const readableText = (html: string, base?: URL): string =>
  convert(html, {
    wordwrap: false,
    baseElements: { selectors: [] },
    limits: { maxDepth: MAX_DEPTH, ellipsis: ' [Cut: nested too deep.] ' },
    formatters: { item, link: linkFrom(base) },
    selectors: SELECTORS,
  }).trim();
