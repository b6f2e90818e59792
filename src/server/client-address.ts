/** Whom a request is counted against, before it is known who sent it. */
import { isIPv4, isIPv6 } from 'node:net';

/**
 * Each proxy adds its client's address to the end of `X-Forwarded-For`. What stands before those of the `proxies`
 * that are trusted was written by the client, and may be anything.
 */
export function clientAddress(peer: string, forwardedFor: string | undefined, proxies: number): string {
  const forwarded = proxies > 0 ? forwardedFor?.split(',').slice(-proxies)[0] : undefined;
  return networkOf(forwarded?.trim() ?? '') ?? networkOf(peer) ?? 'unknown';
}

/** One IPv6 client has a whole /64 to choose from. */
function networkOf(text: string): string | undefined {
  const address = text
    .replace(/^\[(.*)\](:\d+)?$/, '$1')
    .replace(/^(?:::ffff:)?([\d.]+)(:\d+)?$/i, '$1')
    .replace(/%.*/, '');
  if (isIPv4(address)) return address;
  if (!isIPv6(address)) return undefined;
  const canonical = new URL(`http://[${address}]`).hostname.slice(1, -1);
  const [head = [], tail = []] = canonical.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail];
  return `${groups.slice(0, 4).join(':')}::/64`;
}
