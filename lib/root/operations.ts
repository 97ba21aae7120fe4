import { gate } from '@/lib/access/gate';
import { signInMethodOperations } from '@/lib/access/methods/operations';
import { grantOperations } from '@/lib/access/oauth/operations';
import { accessOperations } from '@/lib/access/operations';
import { peopleOperations } from '@/lib/access/people/operations';
import { serviceAccountOperations } from '@/lib/access/service-accounts/operations';
import { projectOperations } from '@/lib/projects/operations';
import { refreshImpact } from '@/lib/analytics/impact/record';
import { siteOperations } from '@/lib/analytics/sites/operations';
import { scriptErrorOperations } from '@/lib/analytics/errors/operations';
import { vitalsOperations } from '@/lib/analytics/vitals/operations';
import { trafficOperations } from '@/lib/analytics/traffic/operations';
import { auditOperations } from '@/lib/audit/operations';
import { findNearbyChanges } from '@/lib/changes/near-incident';
import { changeOperations } from '@/lib/changes/operations';
import { draftOperations } from '@/lib/checks/drafts/operations';
import { existingChecks } from '@/lib/checks/find';
import { heartbeatOperations } from '@/lib/checks/heartbeats/operations';
import { checkOperations } from '@/lib/checks/operations';
import { configOperations } from '@/lib/config/operations';
import { anomalyOperations } from '@/lib/diagnosis/anomalies/operations';
import { diagnosisOperations } from '@/lib/diagnosis/operations';
import { mapOperations } from '@/lib/health/map/operations';
import { inspectionOperations } from '@/lib/health/inspections/operations';
import { listRuleGroups } from '@/lib/health/rules/groups';
import { ruleOperations } from '@/lib/health/rules/operations';
import { refreshRequestImpact } from '@/lib/health/slo/impact';
import { sloOperations } from '@/lib/health/slo/operations';
import { holdOperations } from '@/lib/holds/operations';
import { hostNames } from '@/lib/hosts/find';
import { discoveryOperations } from '@/lib/hosts/discovery/operations';
import { importOperations } from '@/lib/importers/operations';
import { incidentOperations } from '@/lib/incidents/operations';
import { logOperations } from '@/lib/logs/operations';
import { channelOperations } from '@/lib/notify/operations';
import { hostOperations } from '@/lib/overview/hosts/operations';
import { overviewOperations } from '@/lib/overview/operations';
import { reportOperations } from '@/lib/overview/report/operations';
import type { Operation } from '@/lib/platform/operations/operation';
import { platformOperations } from '@/lib/platform/status/operations';
import { prometheusOperations } from '@/lib/promql/api/operations';
import { metricOperations } from '@/lib/promql/operations';
import { pinOperations } from '@/lib/promql/pins/operations';
import { metricsSourceOperations } from '@/lib/promql/remote/operations';
import { tableOperations } from '@/lib/promql/table/operations';
import { serviceOperations } from '@/lib/services/operations';
import { pageSettingsOperations } from '@/lib/status-page/settings/operations';
import { subscriberOperations } from '@/lib/status-page/subscribers/operations';
import { previewOperations } from '@/lib/status-page/snapshot/operations';
import { bulletinOperations } from '@/lib/status-page/bulletins/operations';
import { aiOperations } from '@/lib/diagnosis/ai/operations';
import { traceOperations } from '@/lib/traces/operations';
import { watchdogOperations } from '@/lib/watchdog/operations';
import { AGENT_ROUTES } from './agent-routes';
import { HOT_ROUTES } from './hot-routes';

export const operations: Operation[] = [
  ...platformOperations(gate, () => [
    ...operations.map(({ contract }) => contract),
    ...HOT_ROUTES,
    ...AGENT_ROUTES,
  ]),
  ...accessOperations,
  ...peopleOperations,
  ...grantOperations,
  ...serviceAccountOperations,
  ...signInMethodOperations,
  ...projectOperations,
  ...auditOperations,
  ...serviceOperations,
  ...incidentOperations(existingChecks, findNearbyChanges, [refreshImpact, refreshRequestImpact]),
  ...diagnosisOperations,
  ...channelOperations,
  ...holdOperations(hostNames),
  ...ruleOperations,
  ...inspectionOperations,
  ...sloOperations,
  ...anomalyOperations,
  ...logOperations,
  ...checkOperations,
  ...draftOperations,
  ...heartbeatOperations,
  ...changeOperations,
  ...discoveryOperations,
  // Before the lists of traffic, whose path would match theirs.
  ...scriptErrorOperations,
  ...vitalsOperations,
  ...siteOperations,
  ...trafficOperations,
  ...hostOperations,
  ...overviewOperations,
  ...mapOperations,
  ...reportOperations,
  ...metricOperations,
  ...metricsSourceOperations,
  ...prometheusOperations(listRuleGroups),
  ...pinOperations,
  ...traceOperations,
  ...tableOperations,
  ...configOperations,
  ...importOperations,
  ...bulletinOperations,
  ...watchdogOperations,
  ...aiOperations,
  ...subscriberOperations,
  ...pageSettingsOperations,
  ...previewOperations,
];
