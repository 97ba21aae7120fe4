import type { BurnRates, RequestImpact } from '@/lib/incidents/contracts';
import { invalidateIncidents } from '@/lib/incidents/invalidate';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import { readBudgetPeriod } from './budget';
import { countBad, objectivesOf, type Subject } from './objectives';
import { burnRatesOf, readServed, readStretches, startOf, windowsOf } from './windows';

const MOST_IN_A_ROUND = 50;
const FRESH_FOR_MS = 2 * SECOND;
/** An incident is counted again after this share of its length, so that a long one costs little. */
const LAG = 0.01;
const LONGEST_PAUSE_MS = 5 * MINUTE;
const OWED_FOR_MS = HOUR;
/** Services on one path have nearly equal counts, so the one named stays until another is this much worse. */
const CLEARLY_WORSE = 1.5;

interface Reach {
  id: string;
  projectId: string;
  serviceId: string | null;
  openedAt: number;
  resolvedAt: number | null;
  stored: RequestImpact | null;
  /** Its service and those that it explains, as far as they have requests. */
  subjects: Subject[];
}

function unfinished() {
  return db().$client`
    select id, project_id as "projectId", service_id as "serviceId", opened_at as "openedAt",
      resolved_at as "resolvedAt", impact -> 'requests' as stored, reach.subjects
    from incidents join lateral (
      select json_agg(json_build_object(
        'id', id, 'name', name, 'slo', slo, 'environment', environment, 'category', category) order by name) as subjects
      from services join slo_watches on slo_watches.service_id = services.id
      where services.id = any(incidents.service_id || array(
        select service_id from incident_joins join incidents dependent on dependent.id = incident_id
        where incident_joins.root_id = incidents.id))
    ) reach on reach.subjects is not null
    where (resolved_at is null or resolved_at > ${now() - OWED_FOR_MS}
      and resolved_at is distinct from (impact -> 'requests' ->> 'until')::bigint)`;
}

const paceOf = (rates: BurnRates | undefined) => rates?.['5m'] ?? -1;

async function measure(reach: Reach): Promise<RequestImpact | null> {
  const { projectId, serviceId, openedAt, resolvedAt, stored, subjects } = reach;
  const [from, until] = [startOf('5m', openedAt), resolvedAt ?? now()];
  const served = await readServed(
    [projectId],
    subjects.map(({ id }) => id),
    [from],
    until + 1,
  );
  const hurt = subjects.flatMap((subject) => {
    const tally = served.get(subject.id)?.[0];
    if (!tally?.count) return [];
    const latency = objectivesOf(subject).find(({ kind }) => kind === 'latency');
    const slow = latency ? countBad(latency, tally).bad : 0;
    return [{ subject, tally, slow, bad: tally.errors + slow }];
  });
  const weightOf = ({ subject, bad }: (typeof hurt)[number]) =>
    subject.name === stored?.service ? bad * CLEARLY_WORSE : bad;
  // One request passes through several services, so their figures do not add up.
  const worst =
    hurt.find(({ subject, bad }) => subject.id === serviceId && bad > 0) ??
    hurt.toSorted((a, b) => weightOf(b) - weightOf(a))[0];
  if (!worst) return null;
  const { subject, tally, slow } = worst;
  const [stretches, period] = await Promise.all([
    readStretches([projectId], [subject.id], until),
    readBudgetPeriod([projectId], subject.id, until + 1),
  ]);
  const earlier = stored?.service === subject.name ? stored.objectives : [];
  const objectives = objectivesOf(subject).map((objective) => {
    const rates = burnRatesOf(objective, windowsOf(objective, stretches.get(subject.id)));
    const peak = earlier.find(({ kind }) => kind === objective.kind)?.burnRates;
    const allowed = (Math.max(period.count, tally.count) * (100 - objective.percent)) / 100;
    return {
      kind: objective.kind,
      withinMs: objective.withinMs,
      burnRates: peak && paceOf(peak) > paceOf(rates) ? peak : rates,
      budgetSpentPercent: (100 * countBad(objective, tally).bad) / allowed,
    };
  });
  const shares = {
    failedPercent: (100 * tally.errors) / tally.count,
    slowPercent: (100 * slow) / tally.count,
  };
  return {
    service: subject.name,
    total: tally.count,
    failed: tally.errors,
    slow,
    ...shares,
    objectives,
    from,
    until,
  };
}

/** Leaves `impact.traffic` alone, and an incident that ended or reopened meanwhile. */
async function record(reach: Reach): Promise<void> {
  const { id, projectId, resolvedAt, stored } = reach;
  const requests = await measure(reach);
  if (!requests) return;
  const { count } = await db().$client`
    update incidents set impact = coalesce(impact, '{}') || ${JSON.stringify({ requests })}::text::jsonb
    where id = ${id} and resolved_at is not distinct from ${resolvedAt}::bigint`;
  const hasMoved = requests.failed !== stored?.failed || requests.slow !== stored.slow || resolvedAt !== null;
  if (count > 0 && hasMoved) await invalidateIncidents(db(), projectId, [id]);
}

export async function recordRequestImpacts(projectId: string): Promise<void> {
  const time = now();
  const due = await db().$client<Reach[]>`
    ${unfinished()} and project_id = ${projectId}
      and (resolved_at is not null or coalesce((impact -> 'requests' ->> 'until')::bigint, 0)
        <= ${time}::bigint - least((${time}::bigint - opened_at) * ${LAG}::float8, ${LONGEST_PAUSE_MS}::float8))
    order by folded, (impact -> 'requests' ->> 'until')::bigint nulls first limit ${MOST_IN_A_ROUND}`;
  for (const reach of due) await record(reach);
}

/** For whoever reads an incident. */
export async function refreshRequestImpact(projectIds: string[], id: string): Promise<void> {
  const [reach] = await db().$client<Reach[]>`
    ${unfinished()} and id = ${id} and project_id = any(${projectIds}::text[])`;
  if (reach && (reach.resolvedAt !== null || now() - (reach.stored?.until ?? 0) >= FRESH_FOR_MS))
    await record(reach);
}
