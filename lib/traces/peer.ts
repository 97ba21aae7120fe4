import { storable } from '@/lib/platform/database/storable';

/** What a client or producer span says of the other side. What it does not say is the empty text. */
export interface Peer {
  kind: 'database' | 'messaging' | 'rpc' | 'http' | 'other';
  /** `postgresql`, `kafka`, `grpc`. */
  system: string;
  /** The database, the destination or the RPC service. */
  name: string;
  /** A host, with its port unless that is 80 or 443. */
  address: string;
  /** From `peer.service`. */
  service: string;
}

/** Stands for a service's peers past its cap. */
export const OTHER_PEER: Peer = { kind: 'other', system: '', name: '', address: '', service: '' };

const LONGEST_PART = 128;
const HOSTS = [
  'server.address',
  'net.peer.name',
  'network.peer.address',
  'net.sock.peer.addr',
  'net.peer.ip',
];
const PORTS = ['server.port', 'net.peer.port', 'network.peer.port', 'net.sock.peer.port'];
const URLS = ['url.full', 'http.url'];
const SERVICES = ['service.peer.name', 'peer.service'];
const AUTHORITY = /^\w+:\/\/(?:[^/?#]*@)?([^/?#]+)/;

const KINDS = [
  { kind: 'database', systems: ['db.system.name', 'db.system'], names: ['db.namespace', 'db.name'] },
  {
    kind: 'messaging',
    systems: ['messaging.system'],
    names: ['messaging.destination.name', 'messaging.destination'],
  },
  { kind: 'rpc', systems: ['rpc.system.name', 'rpc.system'], names: ['rpc.service'] },
] as const;
export const METHODS = ['http.request.method', 'http.method'];

/** Every attribute that `peerOf` asks for, besides `URLS`. */
export const PEER_ATTRIBUTES = new Set([
  ...HOSTS,
  ...PORTS,
  ...SERVICES,
  ...METHODS,
  ...KINDS.flatMap(({ systems, names }) => [...systems, ...names]),
]);

export type AttributeLookup = (key: string) => unknown;

/** The first of these attributes that has a text or a number. */
export function firstText(attribute: AttributeLookup, keys: readonly string[]): string {
  for (const key of keys) {
    const value = attribute(key);
    if (typeof value === 'number' || (typeof value === 'string' && value !== '')) return String(value);
  }
  return '';
}

export const authorityOf = (attribute: AttributeLookup) =>
  AUTHORITY.exec(firstText(attribute, URLS))?.[1] ?? '';

function addressOf(attribute: AttributeLookup): string {
  const named = firstText(attribute, HOSTS.slice(0, 2));
  const authority = named ? '' : authorityOf(attribute);
  if (authority) return authority;
  const [host, port] = [named || firstText(attribute, HOSTS), firstText(attribute, PORTS)];
  if (!host || !port) return host;
  return `${/^[^[].*:.*:|^::/.test(host) ? `[${host}]` : host}:${port}`;
}

/** A peer of which nothing else is said is named after the span's endpoint. */
export function peerOf(attribute: AttributeLookup, endpoint = ''): Peer {
  const text = (keys: readonly string[]) => storable(firstText(attribute, keys), LONGEST_PART);
  const address = storable(addressOf(attribute), LONGEST_PART)
    .toLowerCase()
    .replace(/:(80|443)$/, '');
  const rest = { address, service: text(SERVICES) };
  const known = KINDS.find(({ systems }) => text(systems));
  if (known) return { kind: known.kind, system: text(known.systems), name: text(known.names), ...rest };
  const name = address || rest.service ? '' : endpoint;
  return { kind: text(METHODS) || text(URLS) ? 'http' : 'other', system: '', name, ...rest };
}

export const peerKey = ({ kind, system, name, address, service }: Peer) =>
  JSON.stringify([kind, system, name, address, service]);

export function peerFromKey(key: string): Peer {
  const [kind, system, name, address, service] = JSON.parse(key) as [
    Peer['kind'],
    string,
    string,
    string,
    string,
  ];
  return { kind, system, name, address, service };
}
