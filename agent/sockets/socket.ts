import { SocketAddress } from 'node:net';
import type { Sockets } from '@/lib/hosts/frames/fields';

export type Owner = Sockets['listeners'][number]['owner'];

/** A listening or established TCP socket, with as much as its source knows. */
export interface Socket {
  listening: boolean;
  localPort: number;
  /** A listener's own end, or a connection's far end. */
  address: string;
  port: number;
  inode: string;
  cgroup?: string;
  process?: string;
  pid?: number;
  rttMs?: number;
}

/** Passes on the sockets of one network namespace: a listener always before the connections it accepted. */
export type SocketSource = (take: (socket: Socket) => void) => Promise<void>;

/** One spelling for each address, in which IPv4 is never mapped into IPv6. */
export function plainAddress(address: string): string {
  if (!address.includes(':')) return address;
  return new SocketAddress({ address, family: 'ipv6' }).address.replace(/^::ffff:(?=\d+\.)/, '');
}
