import { printable } from '../definitions/text.ts';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Text for an element or a quoted attribute, in XML or HTML. What XML cannot hold at all becomes U+FFFD. */
export const escapeMarkup = (text: string): string =>
  printable(text.toWellFormed()).replace(/[&<>"\ufffe\uffff]/g, (found) => ENTITIES[found] ?? '\ufffd');
