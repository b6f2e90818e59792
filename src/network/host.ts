/** One spelling for each host, so that two can be compared. */

/** The host of `url`, without the brackets of an IPv6 address or the dot that may end a name. */
export const hostOf = (url: URL): string => url.hostname.replace(/^\[|[\].]$/g, '');

/** Undefined unless `text` is a host name or an address, and nothing more. */
export function readHost(text: string): string | undefined {
  if (/[\s/\\@?#*]|\]./.test(text)) return undefined;
  const needsBrackets = text.includes(':') && !text.startsWith('[');
  const url = URL.parse(`http://${needsBrackets ? `[${text}]` : text}`);
  return url ? hostOf(url) : undefined;
}
