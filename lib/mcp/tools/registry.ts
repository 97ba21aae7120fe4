import type { Tool } from '../tool';
import { getApplicationStatus } from './get-application-status';
import { getIncidentDetails } from './get-incident-details';
import { getNodeDetails } from './get-node-details';
import { investigateAnomaly } from './investigate-anomaly';
import { listAlerts } from './list-alerts';
import { listAnomalies } from './list-anomalies';
import { listApplications } from './list-applications';
import { listIncidents } from './list-incidents';
import { listNodes } from './list-nodes';
import { listProjects } from './list-projects';
import { proposeCheck } from './propose-check';
import { resolveAlerts } from './resolve-alerts';
import { selectProject } from './select-project';
import { tracesSummary } from './traces-summary';
import { tracesErrors } from './traces-errors';
import { tracesOutliers } from './traces-outliers';
import { getTrace } from './get-trace';
import { queryLogs } from './query-logs';
import { queryMetrics } from './query-metrics';
import { listMetricNames } from './list-metric-names';
import { listChecks } from './list-checks';
import { listChanges } from './list-changes';
import { getAnalytics } from './get-analytics';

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
  listProjects,
  selectProject,
  proposeCheck,
  resolveAlerts,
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
];
