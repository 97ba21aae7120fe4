import type { ConnectionEdge, End } from '@/lib/hosts/connections/contracts';
import { readConnectionEdges } from '@/lib/hosts/connections/edges';
import { namesakesOf } from '@/lib/hosts/discovery/names';
import { db } from '@/lib/platform/database/client';
import type { TimeRange } from '@/lib/platform/range';
import { readPlace } from '@/lib/probes/place';
import { placeKey, readCheckedPlaces } from '@/lib/traces/edges/places';

export type ServiceConnection = Pick<ConnectionEdge, 'count' | 'rttMs'> & { fromId: string; toId: string };

/** Agents' connections whose two ends are services. An outside address is the service that is checked there. */
export async function readServiceConnections(
  projectId: string,
  range: TimeRange,
): Promise<ServiceConnection[]> {
  const connections = await readConnectionEdges([projectId], range);
  if (connections.length === 0) return [];
  const [named, checked] = await Promise.all([
    db().$client<{ id: string; name: string }[]>`
      select id, name from services where project_id = ${projectId} and archived_at is null`,
    readCheckedPlaces(db(), projectId),
  ]);
  const ids = new Map(named.map(({ id, name }) => [name, id]));

  function serviceAt({ kind, name, service }: End): string | undefined {
    if (service) return ids.get(service);
    if (kind === 'container' || kind === 'unit')
      return namesakesOf(kind, name).flatMap((namesake) => ids.get(namesake) ?? [])[0];
    const place = kind === 'outside' ? readPlace(name) : null;
    return place ? checked.get(placeKey(place.host, place.port))?.[0]?.serviceId : undefined;
  }

  return connections.flatMap(({ from, to, count, rttMs }) => {
    const [fromId, toId] = [serviceAt(from), serviceAt(to)];
    return fromId && toId ? { fromId, toId, count, rttMs } : [];
  });
}
