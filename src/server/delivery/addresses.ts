import { lookup } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';

export type Range = ReturnType<typeof ipaddr.parseCIDR>;

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

export class PrivateAddress extends Error {
  constructor() {
    super('The address is private. The operator can allow it with COUNTERSIGN_ALLOW_PRIVATE_WEBHOOKS.');
  }
}

/** Public unicast addresses, and those in the operator's ranges. An IPv4 address inside IPv6 counts as itself. */
export function isAllowed(address: string, allowed: Range[]): boolean {
  const ip = ipaddr.process(address);
  const within = ([base, bits]: Range) => base.kind() === ip.kind() && ip.match(base, bits);
  return allowed.some(within) || (ip.range() === 'unicast' && (ip.kind() === 'ipv4' || within(GLOBAL_IPV6)));
}

/** The addresses of a URL's host. Connect to these and no others: a second look-up may answer otherwise. */
export async function resolveAllowed({ hostname }: URL, allowed: Range[]) {
  const addresses = await lookup(hostname.replace(/^\[|\]$/g, ''), { all: true });
  const usable = addresses.filter(({ address }) => isAllowed(address, allowed));
  if (usable.length === 0) throw new PrivateAddress();
  return usable;
}
