/** The network address that a request counts against in rate limits, before its sender is known. */
import { isIPv4, isIPv6 } from 'node:net';

/**
 * Each proxy adds its client's address to the end of `X-Forwarded-For`. Only the last `proxies` entries are trusted:
 * the client may have written those before them.
 */
export function clientAddress(peer: string, forwardedFor: string | undefined, proxies: number): string {
  const forwarded = proxies > 0 ? forwardedFor?.split(',').slice(-proxies)[0] : undefined;
  return networkOf(forwarded?.trim() ?? '') ?? networkOf(peer) ?? 'unknown';
}

/** An IPv6 client can use any address of its /64 network, so the network counts as one client. */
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
