import type { Tool } from '../tool';
import { getAnalytics } from './get-analytics';
import { getApplicationStatus } from './get-application-status';
import { getIncidentDetails } from './get-incident-details';
import { getNodeDetails } from './get-node-details';
import { getTrace } from './get-trace';
import { investigateAnomaly } from './investigate-anomaly';
import { listAlerts } from './list-alerts';
import { listAnomalies } from './list-anomalies';
import { listApplications } from './list-applications';
import { listChanges } from './list-changes';
import { listChecks } from './list-checks';
import { listIncidents } from './list-incidents';
import { listMetricNames } from './list-metric-names';
import { listNodes } from './list-nodes';
import { listProjects } from './list-projects';
import { proposeCheck } from './propose-check';
import { queryLogs } from './query-logs';
import { queryMetrics } from './query-metrics';
import { resolveAlerts } from './resolve-alerts';
import { selectProject } from './select-project';
import { tracesErrors } from './traces-errors';
import { tracesOutliers } from './traces-outliers';
import { tracesSummary } from './traces-summary';

/** In the order that models see them, triage first. */
export const TOOLS: Tool[] = [
  listIncidents,
  listAnomalies,
  investigateAnomaly,
  getIncidentDetails,
  listApplications,
  getApplicationStatus,
  listAlerts,
  listNodes,
  getNodeDetails,
  tracesSummary,
  tracesErrors,
  tracesOutliers,
  getTrace,
  queryLogs,
  queryMetrics,
  listMetricNames,
  listChecks,
  listChanges,
  getAnalytics,
  listProjects,
  selectProject,
  proposeCheck,
  resolveAlerts,
];
