import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { publish } from '@/lib/platform/live/events';
import type { TimelineEntry } from './reconcile/state';

export const DIAGNOSES_TOPIC = 'diagnoses';
/** The longest that a first message waits for its cause. */
export const CAUSE_WAIT_MS = 3 * SECOND;
/** By then the telemetry of a moment has arrived. */
const ARRIVAL_MS = 10 * SECOND;
/** Alerts that keep joining are looked into ever more seldom: `ARRIVAL_MS` apart for each run, up to this many. */
const MOST_SPACING = 30;

/** Plans a diagnosis for each incident that these timeline rows give a reason to look at. */
export async function askForDiagnoses(
  tx: Database,
  { projectId, awaitsCause }: { projectId: string; awaitsCause: boolean },
  entries: TimelineEntry[],
): Promise<void> {
  const time = now();
  const whose = (...kinds: TimelineEntry['kind'][]) => [
    ...new Set(entries.filter(({ kind }) => kinds.includes(kind)).map(({ incidentId }) => incidentId)),
  ];
  const [begun, grown, ended] = [
    whose('opened', 'reopened', 'escalated'),
    whose('alert', 'unfolded'),
    whose('resolved'),
  ];
  if (begun.length + grown.length + ended.length === 0) return;

  async function planLater(ids: string[], dueAt: number, spacingMs: number) {
    if (ids.length === 0) return;
    await tx.$client`
      insert into diagnosis_agenda as agenda (incident_id, project_id, due_at)
      select unnest(${ids}::text[]), ${projectId}, ${dueAt}::bigint
      on conflict (incident_id) do update set due_at = least(agenda.due_at, greatest(
        excluded.due_at, agenda.ran_at + least(agenda.runs, ${MOST_SPACING}::int) * ${spacingMs}::int
      ))`;
  }

  if (begun.length > 0) {
    // A wait that has begun is not prolonged.
    await tx.$client`
      insert into diagnosis_agenda as agenda (incident_id, project_id, due_at, holds_until)
      select unnest(${begun}::text[]), ${projectId}, ${time}::bigint, ${awaitsCause ? time + CAUSE_WAIT_MS : null}::bigint
      on conflict (incident_id) do update set due_at = excluded.due_at, runs = 0,
        holds_until = case when agenda.holds_until > excluded.due_at then agenda.holds_until else excluded.holds_until end`;
  }
  await planLater(grown, time, ARRIVAL_MS);
  await planLater(ended, time + ARRIVAL_MS, 0);
  await publish(tx, DIAGNOSES_TOPIC, projectId);
}

/** Until when the first message of each incident that has no cause yet waits for one. */
export async function readCauseWaits(tx: Database, projectId: string): Promise<Map<string, number>> {
  const rows = await tx.$client<{ id: string; until: number }[]>`
    select incident_id as id, holds_until as until from diagnosis_agenda
    where project_id = ${projectId} and holds_until > ${now()}::bigint`;
  return new Map(rows.map(({ id, until }) => [id, until]));
}
