import type { ObjectiveKind, Severity } from '@/lib/incidents/contracts';
import { objectiveOfKey } from '@/lib/incidents/objective-key';
import { db } from '@/lib/platform/database/client';
import type { TimeRange } from '@/lib/platform/range';
import type { Anomaly, Issue } from './contracts';

interface Row {
  serviceId: string;
  key: string;
  severity: Severity;
  title: string;
  detail: string | null;
  startedAt: number;
  clearedAt: number | null;
}

export interface Alerted extends Issue {
  serviceId: string;
  about: ObjectiveKind | null;
}

/** For each objective that burned and each check that was down in the range, its latest alert. */
export async function readAlerted(projectIds: string[], { from, to }: TimeRange): Promise<Alerted[]> {
  const rows = await db().$client<Row[]>`
    select distinct on (key) alerts.service_id as "serviceId", key, alerts.severity, alerts.title, alerts.detail,
      started_at as "startedAt", cleared_at as "clearedAt"
    from incidents join alerts on incident_id = incidents.id
    where incidents.project_id = any(${projectIds}::text[]) and (resolved_at is null or resolved_at >= ${from})
      and started_at <= ${to} and (cleared_at is null or cleared_at >= ${from}) and alerts.service_id is not null
      and (starts_with(key, 'slo:') or check_id is not null and alerts.severity = 'critical')
    order by key, started_at desc`;
  return rows.map(({ serviceId, key, severity, title, detail, startedAt, clearedAt }) => {
    const about = objectiveOfKey(key);
    return {
      serviceId,
      about,
      kind: about ? 'objective' : 'check',
      status: severity,
      text: detail ? `${title}${about ? '.' : ':'} ${detail}` : title,
      began: startedAt,
      ended: clearedAt !== null && clearedAt <= to ? clearedAt : null,
    };
  });
}

/** By service, its worst open incident, or the outage upstream that this has joined. */
export async function readOpenIncidents(projectIds: string[], { to }: TimeRange) {
  const rows = await db().$client<({ serviceId: string } & NonNullable<Anomaly['incident']>)[]>`
    select distinct on (1) alerts.service_id as "serviceId", shown.id, shown.title
    from incidents own join alerts on incident_id = own.id
    join incidents shown on shown.id = coalesce(case when own.folded then own.root_id end, own.id)
    where own.project_id = any(${projectIds}::text[]) and own.resolved_at is null and own.opened_at <= ${to}
      and alerts.service_id is not null
    order by 1, shown.severity, shown.opened_at desc`;
  return new Map(rows.map(({ serviceId, ...incident }) => [serviceId, incident]));
}
