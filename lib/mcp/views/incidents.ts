import type { BurnRates, Incident, IncidentRow } from '@/lib/incidents/contracts';
import { showTime } from '../arguments';
import { nodeId } from '../ids';
import { lean, rounded } from '../size';
import type { IdOf } from './application-ids';
import { showText } from './text';

export const showEnd = (ms: number | null) => (ms === null ? null : showTime(ms));

export const showBurnRates = (rates: BurnRates) =>
  lean(Object.fromEntries(Object.entries(rates).map(([window, rate]) => [window, rate && rounded(rate)])));

function showImpact({ impact, project }: IncidentRow, idOf: IdOf) {
  const { requests, traffic } = impact ?? {};
  if (!requests && !traffic) return null;
  return lean({
    ...(requests && {
      requests_of: idOf(project, requests.service),
      requests: requests.total,
      failed: requests.failed,
      failed_percent: rounded(requests.failedPercent),
      slow: requests.slow,
      slow_percent: rounded(requests.slowPercent),
    }),
    ...(traffic && {
      sites: traffic.sites,
      visitors: traffic.affected,
      traffic_change_percent: traffic.changePercent && rounded(traffic.changePercent),
    }),
  });
}

export function showIncident(row: IncidentRow, idOf: IdOf) {
  const { id, project, service, host, heldBy } = row;
  return {
    key: id,
    title: showText(row.title),
    severity: row.severity,
    opened_at: showTime(row.openedAt),
    ...lean({
      application_id: service && idOf(project, service),
      node_id: host && nodeId({ project, name: host }),
      resolved_at: showEnd(row.resolvedAt),
      close_reason: row.closeReason,
      root_cause: showText(row.rootCause),
      burn_rates: row.impact?.requests?.objectives.map((objective) => ({
        objective: objective.kind,
        ...showBurnRates(objective.burnRates),
        budget_spent_percent: rounded(objective.budgetSpentPercent),
      })),
      impact: showImpact(row, idOf),
      services_behind_it: row.explains || null,
      part_of: row.partOf,
      acknowledged_by: row.acknowledgedBy,
      settling: row.settling || null,
      held_by: heldBy && `${heldBy.kind} until ${showTime(heldBy.until)}`,
    }),
  };
}

export const showAlert = (alert: Incident['alerts'][number], project: string, idOf: IdOf) =>
  lean({
    id: alert.id,
    application_id: alert.service && idOf(project, alert.service),
    severity: alert.severity,
    summary: showText(alert.title),
    details: showText(alert.detail),
    opened_at: showTime(alert.startedAt),
    resolved_at: showEnd(alert.clearedAt),
    objective: alert.objective,
    check_id: alert.check,
    rule_id: alert.rule,
    log_pattern: alert.logPattern,
  });

export const showEvent = ({ ts, kind, title, detail, verdict, by }: Incident['timeline'][number]) =>
  lean({
    at: showTime(ts),
    kind,
    title: showText(title),
    // A channel's refusal may quote its address.
    details: detail && kind !== 'delivery-failed' ? showText(detail, 500) : null,
    verdict,
    by,
  });
