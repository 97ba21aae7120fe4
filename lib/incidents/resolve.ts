import { and, eq, inArray } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import { publish } from '@/lib/platform/live/events';
import type { Output } from '@/lib/platform/operations/contract';
import { ALERTS_TOPIC, RECHECK_TOPIC } from './alerts';
import type { resolveAlerts } from './contracts';
import { askForDiagnoses } from './diagnosis-agenda';
import { withIncidentsLocked } from './lock';
import { decide } from './reconcile/decide';
import { loadState } from './reconcile/load';
import { startLulls } from './reconcile/lulls';
import type { Alert } from './reconcile/state';
import { storeDecisions } from './reconcile/store';
import { alerts } from './schema';

/** Resolves to the number of messages that this queued. */
async function clearByHand(tx: Database, projectId: string, firing: Alert[], by: string): Promise<number> {
  const at = now();
  const changes = firing
    // Warnings go first, or the end of an outage would hand them to an incident of their own.
    .toSorted((a, b) => Number(a.severity === 'critical') - Number(b.severity === 'critical'))
    .map((alert) => ({ ...alert, at, severity: null, reason: `${by} resolved it by hand` }));
  const state = await loadState(tx, { projectId, changes, now: at, limit: 0 });
  const decisions = decide(state, { changes, now: at, caughtUp: false, newId });
  const queued = await storeDecisions(tx, projectId, decisions);
  await askForDiagnoses(tx, { projectId, awaitsCause: true }, decisions.timeline);
  await startLulls(tx, firing, at);
  await publish(tx, ALERTS_TOPIC, null);
  const checked = new Set(firing.flatMap(({ checkId, serviceId }) => (checkId && serviceId) ?? []));
  if (checked.size > 0) await publish(tx, RECHECK_TOPIC, projectId, [...checked]);
  return queued;
}

export function resolveByHand(
  projectId: string,
  ids: string[],
  by: string,
): Promise<Output<typeof resolveAlerts>> {
  return withIncidentsLocked(projectId, async (tx) => {
    const found = await tx
      .select()
      .from(alerts)
      .where(and(eq(alerts.projectId, projectId), inArray(alerts.id, ids)));
    const firing = found.filter(({ clearedAt }) => clearedAt === null);
    const known = new Set(found.map(({ id }) => id));
    return {
      resolved: firing.length,
      notified: firing.length > 0 ? await clearByHand(tx, projectId, firing, by) : 0,
      alreadyResolved: found.filter(({ clearedAt }) => clearedAt !== null).map(({ id }) => id),
      unknown: [...new Set(ids)].filter((id) => !known.has(id)),
    };
  });
}
