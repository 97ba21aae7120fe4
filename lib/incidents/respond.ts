import { and, eq } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { transaction, type Database } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import type { TimelineRow } from './contracts';
import { invalidateIncidents } from './invalidate';
import { withIncidentsLocked } from './lock';
import { incidents, timeline } from './schema';

interface Responder {
  projectId: string;
  incidentId: string;
  by: string;
}

async function requireIncident(tx: Database, { projectId, incidentId }: Responder) {
  const [incident] = await tx
    .select({ acknowledgedAt: incidents.acknowledgedAt, resolvedAt: incidents.resolvedAt })
    .from(incidents)
    .where(and(eq(incidents.id, incidentId), eq(incidents.projectId, projectId)));
  if (!incident) throw notFound('incident');
  return incident;
}

async function record(
  tx: Database,
  responder: Responder,
  entry: Pick<TimelineRow, 'kind' | 'title' | 'detail'>,
): Promise<TimelineRow> {
  const row = { ...responder, ...entry, ts: now() };
  await tx.insert(timeline).values(row);
  await invalidateIncidents(tx, responder.projectId, [responder.incidentId]);
  return { ...row, severity: null, recovered: false, check: null, url: null };
}

/** Does nothing to an incident that is already acknowledged or over. */
export function acknowledge(responder: Responder): Promise<void> {
  return withIncidentsLocked(responder.projectId, async (tx) => {
    const { acknowledgedAt, resolvedAt } = await requireIncident(tx, responder);
    if (acknowledgedAt !== null || resolvedAt !== null) return;
    const { ts } = await record(tx, responder, { kind: 'acknowledged', title: 'Acknowledged', detail: null });
    await tx
      .update(incidents)
      .set({ acknowledgedAt: ts, acknowledgedBy: responder.by })
      .where(eq(incidents.id, responder.incidentId));
  });
}

export function addNote(responder: Responder, text: string): Promise<TimelineRow> {
  return transaction(async (tx) => {
    await requireIncident(tx, responder);
    return record(tx, responder, { kind: 'note', title: 'Note', detail: text });
  });
}
