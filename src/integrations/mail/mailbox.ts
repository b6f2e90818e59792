/** Reads one mail address strictly. A lenient reader would find a second recipient in the same text. */

export interface Mailbox {
  name: string;
  address: string;
}

const LONGEST = 500;

/** Undefined unless `text` is `address` or `Name <address>`, and nothing more. */
export function readMailbox(text: string): Mailbox | undefined {
  if (text.length > LONGEST) return undefined;
  const withName = /^([^<>@\p{Cc}]*)<([^<>]*)>$/u;
  const bareAddress = /^[\p{L}\p{M}\p{Nd}.!#$%&'*+/=?^_`{|}~-]+@[\p{L}\p{M}\p{Nd}.-]+$/u;
  const [, name = '', address = text.trim()] = withName.exec(text.trim()) ?? [];
  return bareAddress.test(address) ? { name: name.trim().replace(/^"(.*)"$/, '$1'), address } : undefined;
}
