import { and, eq, like } from 'drizzle-orm';
import type { Sighting } from '@/lib/incidents/confirm-alerts';
import type { ObjectiveKind } from '@/lib/incidents/contracts';
import { objectiveOfKey } from '@/lib/incidents/objective-key';
import { lulls } from '@/lib/incidents/schema';
import { db } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { floorTo } from '@/lib/platform/storage/align';
import { overspends } from './burn-rule';
import { countBad, objectivesOf, type Subject } from './objectives';
import type { RaisedByKind } from './schema';
import { endOf, readServed } from './windows';

interface Round {
  projectId: string;
  at: number;
  subjects: Map<string, Subject>;
  raised: Map<string, RaisedByKind>;
}

/** A service that is blamed may have no requests of its own, so its callers' must tell. */
function withVictims(culpritId: string, kind: ObjectiveKind, raised: Round['raised']): string[] {
  const blames = [...raised.values()].flatMap((each) => each[kind]?.blames ?? []);
  const ids = new Set([culpritId]);
  for (const id of ids) for (const [callerId, calleeId] of blames) if (calleeId === id) ids.add(callerId);
  return [...ids];
}

/**
 * The alerts, resolved by hand, whose requests have gone wrong since. Burn windows cannot tell, since they
 * also hold the failures from before the fix.
 */
export async function findRelapses({ projectId, at, subjects, raised }: Round): Promise<Sighting[]> {
  if (raised.size === 0) return [];
  const resolved = await db()
    .select()
    .from(lulls)
    .where(and(eq(lulls.projectId, projectId), like(lulls.key, 'slo:%')));

  const sightings: Sighting[] = [];
  for (const { key, severity, serviceId, resolvedAt } of resolved) {
    const kind = objectiveOfKey(key);
    const alert = kind && serviceId && raised.get(serviceId)?.[kind];
    // Requests are tallied by the minute.
    const from = floorTo(resolvedAt, MINUTE) + MINUTE;
    if (!alert || at < from) continue;
    const witnessIds = alert.isOwn ? [serviceId] : withVictims(serviceId, kind, raised);
    const served = await readServed([projectId], witnessIds, [from], endOf(at));
    const goesOn = [...served].some(([id, [tally]]) => {
      const subject = subjects.get(id);
      const objective = subject && objectivesOf(subject).find((each) => each.kind === kind);
      return objective && overspends(objective, countBad(objective, tally!));
    });
    if (goesOn) sightings.push({ projectId, key, severity, at });
  }
  return sightings;
}
