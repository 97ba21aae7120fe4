import type { IncomingMessage } from 'node:http';
import { isIPv4 } from 'node:net';
import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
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

/** Whether kogut's own front took the request, rather than a server that may be frozen once it has answered. */
export function cameThroughFront({ headers }: Request): boolean {
  return headers.has(PEER_HEADER);
}

function plainAddress(given: string | null): string | null {
  const text = (given ?? '').trim().replace(/^::ffff:(?=\d+\.)/, '');
  if (isIPv4(text)) return text;
  const withPort = /^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/.exec(text);
  const bare = (withPort?.[1] ?? withPort?.[2] ?? text).replace(/%.*/, '');
  const isValid = ipaddr.IPv4.isValidFourPartDecimal(bare) || ipaddr.IPv6.isValid(bare);
  return isValid ? ipaddr.process(bare).toString() : null;
}

function covers(entry: string, address: Address): boolean {
  const [base, bits] = entry.includes('/') ? ipaddr.parseCIDR(entry) : [ipaddr.parse(entry), undefined];
  const asked =
    base.kind() === 'ipv6' && address instanceof ipaddr.IPv4 ? address.toIPv4MappedAddress() : address;
  return asked.kind() === base.kind() && asked.match(base, bits ?? base.toByteArray().length * 8);
}

/** Whether the socket itself is at one of these addresses or ranges. Never so where there is no front to tell. */
export function peerIsAmong({ headers }: Request, entries: string[]): boolean {
  const peer = plainAddress(headers.get(PEER_HEADER));
  return peer !== null && entries.some((entry) => covers(entry, ipaddr.parse(peer)));
}

const verdicts = new WeakMap<string[], LRUCache<string, boolean>>();

/** A test of whether an address is among `trusted_proxies`. */
export async function proxyTrust(): Promise<(address: string) => boolean> {
  const { trustedProxies } = await serverSetting.read();
  const known =
    verdicts.get(trustedProxies) ??
    new LRUCache<string, boolean>({
      max: 1000,
      memoMethod: (address) => trustedProxies.some((entry) => covers(entry, ipaddr.parse(address))),
    });
  verdicts.set(trustedProxies, known);
  return (address) => known.memo(address);
}

export interface Client {
  /** In its plain form. Null where the socket is hidden and no header can be believed, as under plain `next start`. */
  address: string | null;
  /** The address that it said it forwards for, and was not believed. */
  claim: string | null;
}

export async function clientOf({ headers }: Request): Promise<Client> {
  const peer = plainAddress(headers.get(PEER_HEADER));
  if (!peer) {
    const fromVercel = process.env.VERCEL ? headers.get('x-vercel-forwarded-for') : null;
    return { address: plainAddress(fromVercel), claim: null };
  }
  const forwarded = headers.get('x-forwarded-for') || headers.get('x-real-ip');
  if (!forwarded) return { address: peer, claim: null };

  // Each proxy appends the address it saw; whatever is left of the first stranger is that stranger's claim.
  const isTrusted = await proxyTrust();
  let address = peer;
  for (const hop of forwarded.split(',').reverse()) {
    const claim = plainAddress(hop);
    if (!claim || !isTrusted(address)) return { address, claim };
    address = claim;
  }
  return { address, claim: null };
}

/** One customer holds a whole /64. */
export function networkOf(address: string): string {
  return address.includes(':') ? ipaddr.IPv6.networkAddressFromCIDR(`${address}/64`).toString() : address;
}

/** Whose allowance a request spends. */
export async function clientNetwork(request: Request): Promise<string> {
  const { address } = await clientOf(request);
  // Callers that cannot be told apart share one.
  return address === null ? 'unknown' : networkOf(address);
}
