import type { Listener, Sockets } from '@/lib/hosts/frames/fields';
import { plainAddress, type Owner, type Socket, type SocketSource } from './socket';

/** Keeps a crawler's many peers from growing the agent's memory. */
const MOST_GROUPS = 5000;

interface Group {
  owner: Owner;
  address: string;
  port: number;
  count: number;
  timed: number;
  totalMs: number;
}

/** A slice of a line would keep the whole chunk that it was read in alive. */
const detached = <T>(value: T): T => structuredClone(value);

/** One namespace's listeners, and its outgoing connections by owner and far end. */
export async function tally(
  source: SocketSource,
  ownerOf: (socket: Socket) => Owner,
  skipped: (socket: Socket) => boolean = () => false,
): Promise<Sockets> {
  const listeners: Listener[] = [];
  const ports = new Set<number>();
  const groups = new Map<string, Group>();

  await source((socket) => {
    const { address, port, rttMs } = socket;
    if (socket.listening) {
      ports.add(port);
      listeners.push({ address: plainAddress(address), port, owner: ownerOf(socket) });
      return;
    }
    if (ports.has(socket.localPort) || skipped(socket)) return;
    const owner = ownerOf(socket);
    const key = `${owner?.kind} ${owner?.name} ${address} ${port}`;
    let group = groups.get(key);
    if (!group) {
      if (groups.size >= MOST_GROUPS) return;
      group = detached({ owner, address, port, count: 0, timed: 0, totalMs: 0 });
      groups.set(detached(key), group);
    }
    group.count++;
    if (rttMs === undefined) return;
    group.timed++;
    group.totalMs += rttMs;
  });

  // An address that came both plain and mapped is one far end.
  const merged = new Map<string, Group>();
  for (const group of groups.values()) {
    group.address = plainAddress(group.address);
    const key = JSON.stringify([group.owner, group.address, group.port]);
    const twin = merged.get(key);
    if (twin) for (const sum of ['count', 'timed', 'totalMs'] as const) group[sum] += twin[sum];
    merged.set(key, group);
  }
  const connections = [...merged.values()].map(({ timed, totalMs, ...group }) => ({
    ...group,
    rttMs: timed > 0 ? Math.round((totalMs / timed) * 1000) / 1000 : null,
  }));
  return { listeners, connections };
}
