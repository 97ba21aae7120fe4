import type { Database } from '@/lib/platform/database/client';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import type { IncidentState } from '../reconcile/state';
import type { Edge } from './dependencies';

/** A failing service, and those of its hosts that have ever reported. */
export interface Hosted {
  serviceId: string;
  failingSince: number;
  hosts: { name: string; sampledAt: number; everyMs: number | null; deadSince: number | null }[];
}

export type LoadHosted = (tx: Database, projectId: string) => Promise<Hosted[]>;

/** What kept working for longer than this shows that only the agent was gone. */
const EXPLAINS_FOR_MS = 10 * MINUTE;
/** By this long after its last sample, a host with the usual beat is known to be dead. */
const KNOWN_DEAD_MS = MINUTE;
/** A sample that is due later than this is not worth waiting for. */
const NEXT_SAMPLE_MS = 15 * SECOND;

const hostNode = (name: string) => `host:${name}`;

/** What stands for an incident among the dependencies. */
export function nodeOf({ serviceId, host }: IncidentState): string | null {
  return serviceId ?? (host ? hostNode(host) : null);
}

/** A service whose hosts are all dead depends on them. */
export function edgesToDeadHosts(hosted: Hosted[]): Edge[] {
  return hosted.flatMap(({ serviceId, failingSince, hosts }) => {
    if (hosts.some(({ deadSince }) => deadSince === null)) return [];
    return hosts
      .filter(({ deadSince }) => failingSince - (deadSince ?? 0) <= EXPLAINS_FOR_MS)
      .map(({ name }) => ({ serviceId, dependencyId: hostNode(name) }));
  });
}

/** The services whose hosts may all prove dead, as none has been heard from since the failure. */
export function servicesInDoubt(hosted: Hosted[], now: number): Set<string> {
  const inDoubt = hosted.filter(({ failingSince, hosts }) => {
    const undecided = hosts.filter(({ deadSince }) => deadSince === null);
    const mayBeDead = ({ sampledAt, everyMs }: Hosted['hosts'][number]) =>
      sampledAt < failingSince &&
      now < sampledAt + KNOWN_DEAD_MS &&
      sampledAt + (everyMs ?? 0) <= failingSince + NEXT_SAMPLE_MS;
    return undecided.length > 0 && undecided.every(mayBeDead);
  });
  return new Set(inDoubt.map(({ serviceId }) => serviceId));
}
