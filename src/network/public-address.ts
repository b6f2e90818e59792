/** Which IP addresses belong to the public internet. */
import { BlockList, isIP } from 'node:net';

type Range = [first: string, prefix: number];

const RESERVED_IPV4: Range[] = [
  ['0.0.0.0', 8], // this machine
  ['10.0.0.0', 8], // private
  ['100.64.0.0', 10], // carriers' private networks
  ['127.0.0.0', 8], // loopback
  ['168.63.129.16', 32], // Azure's service for its own machines
  ['169.254.0.0', 16], // link-local, with most clouds' metadata services
  ['172.16.0.0', 12], // private
  ['192.0.0.0', 24], // protocols
  ['192.0.2.0', 24], // documentation
  ['192.88.99.0', 24], // 6to4 relays
  ['192.168.0.0', 16], // private
  ['198.18.0.0', 15], // benchmarks
  ['198.51.100.0', 24], // documentation
  ['203.0.113.0', 24], // documentation
  ['224.0.0.0', 3], // multicast, unassigned and broadcast
];

const RESERVED_IPV6: Range[] = [
  ['2001::', 23], // protocols, with Teredo
  ['2001:db8::', 32], // documentation
  ['2002::', 16], // 6to4
  ['3fff::', 20], // documentation
];

/** Mapped and NAT64 addresses end in an IPv4 address, and lead wherever that does. */
const IPV4_CARRIERS = ['::ffff:', '64:ff9b::'];

function listOf(ranges: Range[]): BlockList {
  const list = new BlockList();
  for (const [first, prefix] of ranges) list.addSubnet(first, prefix, 'ipv6');
  return list;
}

const carried = (ranges: Range[]): Range[] =>
  IPV4_CARRIERS.flatMap((start) => ranges.map(([first, prefix]): Range => [start + first, 96 + prefix]));

/** Outside these lie IPv6's loopback, link-local, private and multicast addresses, and all that is unassigned. */
const routed = listOf([['2000::', 3], ...carried([['0.0.0.0', 0]])]);
const reserved = listOf([...RESERVED_IPV6, ...carried(RESERVED_IPV4)]);

export function isPublicAddress(address: string): boolean {
  const family = isIP(address);
  const ipv6 = family === 4 ? `::ffff:${address}` : address;
  return family !== 0 && routed.check(ipv6, 'ipv6') && !reserved.check(ipv6, 'ipv6');
}
