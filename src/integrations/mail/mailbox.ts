/** Reads one mail address strictly. A lenient reader would find a second recipient in the same text. */

export interface Mailbox {
  name: string;
  address: string;
}

const LONGEST = 500;
const ADDRESS = /^[\p{L}\p{M}\p{Nd}.!#$%&'*+/=?^_`{|}~-]+@[\p{L}\p{M}\p{Nd}.-]+$/u;
const WITH_NAME = /^([^<>@\p{Cc}]*)<([^<>]*)>$/u;

/** Undefined unless `text` is `address` or `Name <address>`, and nothing more. */
export function readMailbox(text: string): Mailbox | undefined {
  if (text.length > LONGEST) return undefined;
  const [, name = '', address = text.trim()] = WITH_NAME.exec(text.trim()) ?? [];
  return ADDRESS.test(address) ? { name: name.trim().replace(/^"(.*)"$/, '$1'), address } : undefined;
}
