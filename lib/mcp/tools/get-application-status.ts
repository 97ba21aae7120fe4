import { z } from 'zod';
import { listChanges } from '@/lib/changes/contracts';
import { getServiceInspections } from '@/lib/health/inspections/contracts';
import { getNeighbours, type Neighbour } from '@/lib/health/map/contracts';
import { getService } from '@/lib/overview/contracts';
import { showTime, showWindow, windowOf } from '../arguments';
import { applicationArgument, nodeId } from '../ids';
import { lean } from '../size';
import { defineTool } from '../tool';
import {
  showNeighbour,
  showObjective,
  showRecentChange,
  showVitals,
  troubledFirst,
} from '../views/application';
import { applicationIdsIn } from '../views/application-ids';
import { showReport } from '../views/inspections';
import { explainMissing } from '../views/not-found';
import { showText } from '../views/text';

const MOST_LISTED = 30;
const MOST_CHANGES = 5;

const list = z.array(z.unknown());

export const getApplicationStatus = defineTool({
  name: 'get_application_status',
  description:
    "One service now: vitals of the last hour, inspections, error log patterns, dependencies, clients, checks and the last day's changes. For the cause of trouble call investigate_anomaly.",
  untrusted: ['reports', 'log_patterns', 'checks', 'changes', 'open_incidents'],
  input: z.object({ app_id: applicationArgument }),
  output: z.object({
    status: z.string(),
    vitals: z.looseObject({}),
    reports: list,
    dependencies: list,
    clients: list,
  }),
  async run({ app_id: { project, name } }, context) {
    const chosen = await context.project(project);
    const [params, window] = [{ name }, windowOf({})];
    const [service, { status, inspections }, { dependencies, clients }, { changes }, idOf] =
      await Promise.all([
        chosen.call(getService, { params, query: { ...window, limit: MOST_LISTED } }),
        chosen.call(getServiceInspections, { params }),
        chosen.call(getNeighbours, { params, query: window }),
        chosen.call(listChanges, { query: { service: name, range: '24h', limit: MOST_CHANGES } }),
        applicationIdsIn(chosen),
      ]).catch(explainMissing('application'));

    const showNeighbours = (all: Neighbour[]) =>
      troubledFirst(all)
        .slice(0, MOST_LISTED)
        .map((neighbour) => showNeighbour(neighbour, idOf));
    const totals = {
      dependencies: dependencies.length,
      clients: clients.length,
      checks: service.total,
      nodes: service.hosts.length,
    };
    const cut = Object.entries(totals).filter(([, total]) => total > MOST_LISTED);
    return {
      id: service.applicationId,
      status,
      category: service.category,
      ...showWindow(window),
      vitals: showVitals(service.requests, inspections),
      reports: inspections.map((report) => showReport(report)),
      dependencies: showNeighbours(dependencies),
      clients: showNeighbours(clients),
      ...lean({
        types: service.types,
        environment: service.environment,
        objectives: service.objectives.map(showObjective),
        log_patterns: inspections
          .flatMap(({ checks }) => checks)
          .flatMap(({ logPattern, sample }) =>
            logPattern ? { log_pattern: logPattern, sample: showText(sample) } : [],
          ),
        checks: service.checks.map(({ id, name: title, kind, status: state, statusSince, lastDetail }) =>
          lean({
            id,
            name: title,
            kind,
            status: state,
            since: showTime(statusSince),
            detail: showText(lastDetail, 300),
          }),
        ),
        changes: changes.map(showRecentChange),
        open_incidents: service.incidents
          .filter(({ resolvedAt }) => resolvedAt === null)
          .map(({ id, title, partOf }) => lean({ key: id, title: showText(title), part_of: partOf })),
        instances: service.instances.length || null,
        versions: [...new Set(service.instances.flatMap(({ version }) => version ?? []))].slice(
          0,
          MOST_LISTED,
        ),
        nodes: service.hosts
          .slice(0, MOST_LISTED)
          .map((host) => nodeId({ project: service.project, name: host })),
      }),
      ...(cut.length > 0 && {
        truncated: true,
        hint: `Shown: ${cut.map(([what, total]) => `${MOST_LISTED} of ${total} ${what}`).join(', ')}. Call list_applications, list_checks or list_nodes with a filter for others.`,
      }),
    };
  },
});
