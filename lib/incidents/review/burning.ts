import type { Database } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';

/** An exporter sends every 5 s and budgets are judged as often, so by then every service has had its say. */
export const SPANS_MS = 12 * SECOND;
export const LINGER_LOOK_MS = 5 * SECOND;
/** The latest requests are those of up to two minutes, and they arrive late. */
const AFTERMATH_MS = 150 * SECOND;

interface Burn {
  /** Whether the incident has no other active alert. */
  isAll: boolean;
  /** Whether all it says is that requests are slow. */
  isOnlySlow: boolean;
  ongoing: boolean;
  /** When the outage that explained it ended. */
  rootEndedAt: number | null;
}

/** By their ids, the incidents that have an active alert about requests. */
export type Burning = Map<string, Burn>;

export async function loadBurning(tx: Database, projectId: string): Promise<Burning> {
  const rows = await tx.$client<(Burn & { id: string })[]>`
    select own.id, ongoing, coalesce(root.resolved_at, root.healthy_since) as "rootEndedAt", active.is_all as "isAll",
      active.is_only_slow as "isOnlySlow"
    from incident_leads
    join incidents own on own.service_id = incident_leads.service_id and own.resolved_at is null
    left join incidents root on root.id = own.root_id
    join lateral (
      select bool_or(key like 'slo:%') as is_any, bool_and(key like 'slo:%') as is_all,
        bool_and(key like 'slo:%:latency') as is_only_slow
      from alerts
      where incident_id = own.id and cleared_at is null and severity = own.severity
    ) active on active.is_any
    where incident_leads.project_id = ${projectId}`;
  return new Map(rows.map((row) => [row.id, row]));
}

/** A budget's windows hold an outage for minutes after it ends, which is no trouble of the caller's own. */
export function lingers(burn: Burn | undefined, now: number): boolean {
  if (!burn?.isAll) return false;
  return !burn.ongoing || now < (burn.rootEndedAt ?? -Infinity) + AFTERMATH_MS;
}
