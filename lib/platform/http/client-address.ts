import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import { newId } from '../ids';
import { processWide } from '../process-wide';
import { serverSetting } from '../server-settings';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

// The name is this process's secret, so only its own front can set the header.
const PEER_HEADER = processWide('peer-header', () => `x-kogut-peer-${newId()}`);

/** Records the socket's address on a request, since a `Request` has no place for it. */
export function markPeer(incoming: IncomingMessage): void {
  const peer = incoming.socket.remoteAddress ?? '';
  incoming.headers[PEER_HEADER] = peer;
  incoming.rawHeaders.push(PEER_HEADER, peer);
}

function parseAddress(given: string | null): Address | null {
  const text = (given ?? '').trim();
  const withPort = /^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/.exec(text);
  const bare = (withPort?.[1] ?? withPort?.[2] ?? text).replace(/%.*/, '');
  return ipaddr.IPv4.isValidFourPartDecimal(bare) || ipaddr.IPv6.isValid(bare) ? ipaddr.process(bare) : null;
}

function covers(entry: string, address: Address): boolean {
  const [base, bits] = entry.includes('/') ? ipaddr.parseCIDR(entry) : [ipaddr.parse(entry), undefined];
  const asked =
    base.kind() === 'ipv6' && address instanceof ipaddr.IPv4 ? address.toIPv4MappedAddress() : address;
  return asked.kind() === base.kind() && asked.match(base, bits ?? base.toByteArray().length * 8);
}

/**
 * The sender's address in its plain form. Null where the socket is hidden and no header can be believed,
 * as under plain `next start`.
 */
export async function clientAddress({ headers }: Request): Promise<string | null> {
  const peer = parseAddress(headers.get(PEER_HEADER));
  if (!peer) {
    const fromVercel = process.env.VERCEL ? headers.get('x-vercel-forwarded-for') : null;
    return parseAddress(fromVercel)?.toString() ?? null;
  }
  const forwarded = headers.get('x-forwarded-for') || headers.get('x-real-ip');
  if (!forwarded) return peer.toString();

  // Each proxy appends the address it saw; whatever is left of the first stranger is that stranger's claim.
  const { trustedProxies } = await serverSetting.read();
  let sender = peer;
  for (const hop of forwarded.split(',').reverse()) {
    const claimed = trustedProxies.some((entry) => covers(entry, sender)) && parseAddress(hop);
    if (!claimed) break;
    sender = claimed;
  }
  return sender.toString();
}

/** Whose allowance a request spends. */
export async function clientNetwork(request: Request): Promise<string> {
  const address = await clientAddress(request);
  // Callers that cannot be told apart share one.
  if (address === null) return 'unknown';
  // One customer holds a whole /64.
  return address.includes(':') ? ipaddr.IPv6.networkAddressFromCIDR(`${address}/64`).toString() : address;
}
