import { CAUSE_WAIT_MS } from '@/lib/incidents/diagnosis-agenda';
import { releaseEarly } from '@/lib/notify/outbox/queue';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { MINUTE, SECOND } from '@/lib/platform/duration';

export const LEASE_MS = MINUTE;
/** After the first run, the second, and so on. Together they pass the hour that a diagnosis reads. */
const PAUSES_MS = [
  10 * SECOND,
  20 * SECOND,
  30 * SECOND,
  ...[1, 2, 4, 8, 16, 32].map((count) => count * MINUTE),
];

export interface Job {
  id: string;
  projectId: string;
}

// What an outage explains needs no cause of its own, until it is about to be let out.
const dueAt = () => db().$client`
  case when not folded then due_at
    when due_at is not null and waits_until is not null then greatest(due_at, waits_until - ${CAUSE_WAIT_MS}::int) end`;

/** Leases the most pressing incident that is due; with `awaitedOnly`, only one whose message waits for it. */
export async function claimJob({ awaitedOnly }: { awaitedOnly: boolean }): Promise<Job | undefined> {
  const time = now();
  const [job] = await db().$client<Job[]>`
    update diagnosis_agenda
    set leased_until = now() + ${LEASE_MS}::int * interval '1 ms', due_at = null, ran_at = ${time}::bigint, runs = runs + 1
    where incident_id = (
      select id from diagnosis_agenda join incidents on id = incident_id
      where coalesce(leased_until < now(), ${dueAt()} <= ${time}::bigint)
        and (not ${awaitedOnly}::boolean or holds_until > ${time}::bigint)
      order by resolved_at is not null, runs > 0, severity, due_at nulls first, id
      limit 1 for update of diagnosis_agenda skip locked
    )
    returning incident_id as id, project_id as "projectId"`;
  return job;
}

/** When the next run is due: Infinity when that is not known yet, and null when nothing is planned. */
export async function surveyAgenda(): Promise<number | null> {
  const [{ planned, nextAt }] = await db().$client<[{ planned: number; nextAt: number | null }]>`
    with needless as (
      delete from diagnosis_agenda where incident_id in (
        select id from diagnosis_agenda join incidents on id = incident_id where folded and resolved_at is not null
        for update of diagnosis_agenda skip locked
      )
    )
    select count(*) as planned, min(${dueAt()}) filter (where leased_until is null) as "nextAt"
    from diagnosis_agenda join incidents on id = incident_id where due_at is not null or leased_until is not null`;
  return planned > 0 ? (nextAt ?? Infinity) : null;
}

interface Standing {
  runs: number;
  holdsUntil: number | null;
  waitsUntil: number | null;
  isOpen: boolean;
}

function nextRunAt({ runs, waitsUntil, isOpen }: Standing, time: number): number | null {
  const pauseMs = PAUSES_MS[runs - 1];
  if (!isOpen || pauseMs === undefined) return null;
  // A message that waits anyway leaves with a fresh cause.
  const beforeSending = (waitsUntil ?? 0) - CAUSE_WAIT_MS;
  return Math.min(time + pauseMs, beforeSending > time + SECOND ? beforeSending : Infinity);
}

/** Lets the waiting message go and plans the next run. The caller holds the project's incident lock. */
export async function finishJob(tx: Database, { id }: Job): Promise<void> {
  const [standing] = await tx.$client<Standing[]>`
    select runs, holds_until as "holdsUntil", waits_until as "waitsUntil", resolved_at is null as "isOpen"
    from diagnosis_agenda join incidents on id = incident_id where id = ${id}`;
  if (!standing) return;
  // No runs: it got worse meanwhile, and the message waits for the next one.
  const heldUntil = standing.runs > 0 ? standing.holdsUntil : null;
  await tx.$client`
    update diagnosis_agenda set leased_until = null, holds_until = nullif(holds_until, ${heldUntil}::bigint),
      due_at = least(due_at, ${nextRunAt(standing, now())}::bigint)
    where incident_id = ${id}`;
  if (!standing.isOpen)
    await tx.$client`delete from diagnosis_agenda where incident_id = ${id} and due_at is null`;
  if (heldUntil !== null) await releaseEarly(tx, id, heldUntil);
}
