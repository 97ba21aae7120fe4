import { into } from '@/lib/platform/storage/sink';
import { socketsFrame } from '../frames/fields';
import { readFrames } from '../frames/read-frames';
import type { FrameTaker } from '../frames/taker';
import { roundTripsPart } from './round-trips';
import type { Connection } from './schema';
import { connectionsSink, listenersSink } from './sinks';

export const takeSockets: FrameTaker = async (host, frames) => {
  const readings = readFrames(socketsFrame, frames).map(({ ts, data }) => ({ ts: Math.round(ts), ...data }));
  const newest = readings.at(-1);
  if (!newest) return [];

  const rows = new Map<string, Connection>();
  for (const { ts, connections } of readings) {
    for (const { owner, ...connection } of connections) {
      const { kind, name } = owner ?? ({ kind: 'host', name: '' } as const);
      const key = JSON.stringify([kind, name, connection.address, connection.port]);
      const firstSeenAt = rows.get(key)?.firstSeenAt ?? ts;
      rows.set(key, { hostId: host.id, kind, name, ...connection, firstSeenAt, lastSeenAt: ts });
    }
  }
  return [
    into(listenersSink, [{ hostId: host.id, seenAt: newest.ts, listeners: newest.listeners }]),
    into(connectionsSink, [...rows.values()]),
    await roundTripsPart(host, readings),
  ];
};
