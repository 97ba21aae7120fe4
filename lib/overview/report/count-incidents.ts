import type { Database } from '@/lib/platform/database/client';
import type { TimeRange } from '@/lib/platform/range';
import type { Figures } from './contracts';
import { findPostponed } from './maintenance';

type IncidentFigures = Omit<Figures, 'uptime' | 'runs' | 'failedRuns'>;

export const NO_INCIDENTS: IncidentFigures = {
  incidents: 0,
  acknowledged: 0,
  recovered: 0,
  open: 0,
  meanAcknowledgeMs: null,
  meanRecoverMs: null,
  warnings: 0,
};

/** Gives the figures of incidents that began in a range: by service, or with null those of the projects. */
export async function incidentCounter(snapshot: Database, projectIds: string[], range: TimeRange) {
  const sql = snapshot.$client;
  const postponed = await findPostponed(snapshot, projectIds, range);
  const excused = postponed.filter(({ countsFrom }) => countsFrom === null).map(({ id }) => id);
  const late = postponed.filter(({ countsFrom }) => countsFrom !== null);

  // A relapse clears `acknowledged_at`, so after one the timeline has the first acknowledgement.
  const acknowledgedAt = sql`
    case when round <= 1 and root_id is null then acknowledged_at else (
      select min(ts) from incidents as covering join incident_timeline on incident_id = covering.id
      where covering.id in (own.id, own.root_id) and kind = 'acknowledged'
        and ts >= coalesce(covering.escalated_at, covering.opened_at) and ts <= coalesce(own.resolved_at, ts)
    ) end`;
  const countsOnce = sql`
    service_id in (select id from services where project_id = any(${projectIds}::text[]))
    and (not folded or root_id is null or stood_alone or root_id = any(${excused}::text[]))`;

  return async (serviceIds: string[] | null): Promise<Map<string | null, IncidentFigures>> => {
    const rows = await sql<(IncidentFigures & { id: string | null })[]>`
      with counted as materialized (
        select ${serviceIds ? sql`service_id` : sql`null::text`} as id,
          severity = 'critical' as critical, resolved_at is null as open,
          ${acknowledgedAt} - coalesce(counts_from, began) as acknowledge_ms,
          case when close_reason is null then resolved_at - coalesce(counts_from, began) end as recover_ms
        from incidents as own cross join coalesce(escalated_at, opened_at) as began
        left join unnest(${late.map(({ id }) => id)}::text[], ${late.map(({ countsFrom }) => countsFrom)}::bigint[])
          as late (id, counts_from) using (id)
        where project_id = any(${projectIds}::text[]) and (resolved_at is null or resolved_at >= ${range.from})
          and began >= ${range.from} and began < ${range.to} and own.id <> all(${excused}::text[])
          and ${serviceIds ? sql`service_id = any(${serviceIds}::text[])` : countsOnce}
      )
      select id, count(*) filter (where critical) as incidents,
        count(acknowledge_ms) filter (where critical) as acknowledged,
        count(recover_ms) filter (where critical) as recovered,
        count(*) filter (where critical and open) as open,
        round(avg(greatest(acknowledge_ms, 0)) filter (where critical and acknowledge_ms is not null))::bigint
          as "meanAcknowledgeMs",
        round(avg(greatest(recover_ms, 0)) filter (where critical and recover_ms is not null))::bigint
          as "meanRecoverMs",
        count(*) filter (where not critical) as warnings
      from counted group by id`;
    return new Map(rows.map(({ id, ...figures }) => [id, figures]));
  };
}
