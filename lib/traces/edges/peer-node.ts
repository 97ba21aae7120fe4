import { hash } from 'node:crypto';
import { isAddress, readPlace } from '@/lib/probes/place';
import type { Category } from '@/lib/services/fields';
import { programNamed } from '@/lib/services/programs';
import { validName } from '@/lib/services/telemetry/names';
import { peerKey, type Peer } from '../peer';
import { isLocalHost, placeKey } from './places';

/** An RPC service goes by its name: a call that failed to connect often has no address. */
export function digestOf(peer: Peer): string {
  const key = peerKey(peer.kind === 'rpc' && peer.name ? { ...peer, address: '' } : peer);
  return hash('sha256', key, 'base64url').slice(0, 12);
}

/** What a peer's name tells of it. */
export interface PeerNode {
  /** `host:port`, as `placeKey` writes it. */
  place: string | null;
  /** Services that it is taken to be if they exist, best first. */
  namesakes: string[];
  /** For a node of its own. */
  name: string;
  category: Category;
  types: string[];
}

/** `api`, `api.shop.svc.cluster.local`, `api.internal`. */
const INNER_NAME = /^([^.]+)(?:(?:\.([^.]+))?\.(?:svc(?:\..*)?|local|internal|lan|consul))?$/;
const DATA_PORTS: Record<string, number> = { postgres: 5432, mysql: 3306, redis: 6379, mongodb: 27_017 };
const CATEGORIES: Partial<Record<Peer['kind'], Category>> = { database: 'database', messaging: 'queue' };

/** Null when the span does not say whom it called. */
export function nodeOf({ kind, system, address, service }: Peer): PeerNode | null {
  const category = CATEGORIES[kind] ?? 'external';
  const type = category === 'external' ? '' : (programNamed(system)?.type ?? system);
  const { host = '', port = null } = readPlace(address) ?? {};
  if (!host && !service && !type) return null;

  const usualPort = DATA_PORTS[type];
  const place = host ? placeKey(host, port ?? usualPort ?? null) : null;
  const isLocal = !host || isLocalHost(host);
  const [, label, namespace] = (!isLocal && !isAddress(host) && INNER_NAME.exec(host)) || [];
  const oddPort = port !== null && port !== usualPort ? port : null;
  const byAddress = placeKey(isLocal && type ? type : host, oddPort);
  const name = validName(service || byAddress);
  const inner = label && !(type && oddPort) ? [...(namespace ? [`${label}.${namespace}`] : []), label] : [];
  return {
    place,
    namesakes: service ? [name, ...inner] : [...inner, name],
    name,
    category,
    types: type ? [type] : [],
  };
}
