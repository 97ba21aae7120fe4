import { db } from '@/lib/platform/database/client';
import { peerKey, type Peer } from '../peer';
import { digestOf } from './peer-node';

/** Where a project's calls were seen to lead. */
export async function readPeers(projectId: string) {
  const routes = await db().$client<{ fromId: string; toId: string; peer: string }[]>`
    select service_id as "fromId", dependency_id as "toId", peer from service_calls
    where project_id = ${projectId} and peer <> '' group by 1, 2, 3`;
  const callees = new Map<string, string | null>();
  for (const { fromId, toId, peer } of routes)
    callees.set(fromId + peer, callees.has(fromId + peer) ? null : toId);
  const digests = new Map<string, string>();

  return {
    callersOf: (serviceId: string) =>
      routes.filter(({ toId }) => toId === serviceId).map(({ fromId }) => fromId),
    /** Null when the peer is unknown, or stands for several services. */
    calleeOf(callerId: string, peer: Peer): string | null {
      const key = peerKey(peer);
      if (!digests.has(key)) digests.set(key, digestOf(peer));
      return callees.get(callerId + digests.get(key)!) ?? null;
    },
  };
}

export type Peers = Awaited<ReturnType<typeof readPeers>>;
