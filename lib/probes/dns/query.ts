import type { Resolver } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';
import { isAddress } from '../place';
import type { RecordType } from './records';

/** Each type's answers, written as in a zone file but without quotes or trailing dots. */
export const QUERIES: Record<RecordType, (resolver: Resolver, name: string) => Promise<string[]>> = {
  A: (resolver, name) => resolver.resolve4(name),
  AAAA: (resolver, name) => resolver.resolve6(name),
  CNAME: (resolver, name) => resolver.resolveCname(name),
  NS: (resolver, name) => resolver.resolveNs(name),
  PTR: (resolver, name) => resolver.resolvePtr(name),
  MX: async (resolver, name) =>
    (await resolver.resolveMx(name)).map(({ priority, exchange }) => `${priority} ${exchange || '.'}`),
  TXT: async (resolver, name) =>
    (await resolver.resolveTxt(name)).map((pieces) => Buffer.from(pieces.join(''), 'latin1').toString()),
  SRV: async (resolver, name) =>
    (await resolver.resolveSrv(name)).map(
      (srv) => `${srv.priority} ${srv.weight} ${srv.port} ${srv.name || '.'}`,
    ),
  CAA: async (resolver, name) =>
    (await resolver.resolveCaa(name)).map(({ critical, ...property }) =>
      [
        critical,
        ...Object.entries(property)
          .filter(([tag]) => tag !== 'type')
          .flat(),
      ].join(' '),
    ),
  async SOA(resolver, name) {
    const { nsname, hostmaster, serial, refresh, retry, expire, minttl } = await resolver.resolveSoa(name);
    return [[nsname, hostmaster, serial, refresh, retry, expire, minttl].join(' ')];
  },
};

/** The name to ask for: an address has its reverse name. */
export function questionFor(target: string): string {
  if (!isAddress(target)) return target;
  const bytes = ipaddr.parse(target).toByteArray();
  if (bytes.length === 4) return `${bytes.reverse().join('.')}.in-addr.arpa`;
  return `${Buffer.from(bytes).toString('hex').split('').reverse().join('.')}.ip6.arpa`;
}
