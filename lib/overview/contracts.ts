import { z } from 'zod';
import { projectRow, tokenRow, userRow } from '@/lib/access/contracts';
import { serviceAccountRow } from '@/lib/access/service-accounts/contracts';
import { changeRow } from '@/lib/changes/contracts';
import { checkExpiry, checkRow, runStats } from '@/lib/checks/contracts';
import { configError } from '@/lib/config/contracts';
import { objectiveReport, requestLanes } from '@/lib/health/slo/contracts';
import { holdRow } from '@/lib/holds/contracts';
import { incidentRow, reminders } from '@/lib/incidents/contracts';
import { channelRow } from '@/lib/notify/contracts';
import { line, owningProject, publicId, queryInt, source, status, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery, timeRange } from '@/lib/platform/range';
import { slo } from '@/lib/services/contracts';
import { environment, serviceTraits } from '@/lib/services/fields';

/** Longer pages come without `stats`. */
export const MOST_ROWS_WITH_STATS = 200;

const statusCounts = z.record(status, z.number());
export type StatusCounts = z.infer<typeof statusCounts>;

const rowStats = runStats.nullable().describe(`Null in a page of over ${MOST_ROWS_WITH_STATS} rows`);

const serviceRow = serviceTraits.extend({
  project: owningProject,
  id: publicId,
  name: z.string(),
  status,
  public: z.boolean(),
  source,
  managed: z.boolean().describe('Defined in kogut.toml'),
  checkCount: z.number(),
  lastSeenAt: timestamp.nullable().describe('In telemetry, to within five minutes'),
  stats: rowStats,
  served: z
    .object({ requests: z.number(), failedPercent: z.number().nullable(), p95: z.number().nullable() })
    .optional()
    .describe('In lists with `stats`: the requests in the range of a service without checks'),
});
export type ServiceRow = z.infer<typeof serviceRow>;

const listQuery = rangeQuery.extend({
  search: line(200).optional().describe('Part of a name or a target, in any letter case'),
  status: status.optional(),
  limit: queryInt(1, 100_000).optional().describe('All rows by default'),
  offset: queryInt(0, 10_000_000).default(0),
});
export type ListQuery = z.infer<typeof listQuery>;

const changes = z.array(changeRow).describe('Deploys and changes in the range, newest first');
const gappy = z.array(z.number().nullable());
const visitorLane = z.object({
  sites: z.array(z.string()),
  x: z.array(timestamp).describe('The start of each bucket, as in `stats`'),
  visitors: gappy,
  total: z.number().nullable().describe('Visitors in the whole range'),
  usual: gappy.nullable().describe('Only around an incident, and with enough history'),
});
export type VisitorLane = z.infer<typeof visitorLane>;
const visitors = visitorLane.nullable().describe('Of all its sites together; null without a site');

const byName = z.object({ name: z.string() });

export const getSummary = defineContract({
  name: 'getSummary',
  summary: 'What every screen shows: the project, its state, and faults of kogut itself',
  method: 'GET',
  path: '/api/v1/summary',
  access: 'read',
  output: z.object({
    project: projectRow.pick({ id: true, name: true }),
    status: status.describe("The worst of the project's checks"),
    hostStatus: status.describe('`down` while a host has a critical alert, `degraded` with a warning'),
    openIncidents: z.number(),
    workerRunning: z.boolean(),
    configError: configError.nullable(),
  }),
  live: ['overview', 'incidents', 'config'],
});

export const getOverview = defineContract({
  name: 'getOverview',
  summary: 'The overview screen',
  method: 'GET',
  path: '/api/v1/overview',
  access: 'read',
  query: rangeQuery,
  output: z.object({
    range: timeRange,
    counts: statusCounts.describe('Services by status'),
    services: z.array(serviceRow).describe('The first twelve, worst first'),
    incidents: z.array(incidentRow).describe('Open ones, then those resolved in the range'),
    stats: runStats.describe("All of the project's checks together"),
    visitors,
    requests: requestLanes.nullable().describe('Of all production services together; null without any'),
    expiring: z
      .array(checkExpiry.extend({ check: publicId, service: z.string(), project: owningProject }))
      .describe('Soonest first'),
    filling: z
      .array(z.object({ project: owningProject, host: z.string(), mount: z.string(), fullAt: z.number() }))
      .describe('Disks that will be full within 14 days, soonest first'),
    changes,
  }),
  live: ['overview', 'incidents', 'changes', 'analytics', 'sites'],
});

export const getIncidentVisitors = defineContract({
  name: 'getIncidentVisitors',
  summary: 'Visitors on the sites that an incident reaches, against the usual',
  method: 'GET',
  path: '/api/v1/incidents/{id}/visitors',
  access: 'read',
  params: z.object({ id: publicId }),
  query: rangeQuery,
  output: z.object({ visitors }),
  live: ['incident:{id}', 'analytics'],
});

export const listServices = defineContract({
  name: 'listServices',
  summary: 'Services, worst first',
  method: 'GET',
  path: '/api/v1/services',
  access: 'read',
  query: listQuery.extend({ environment: environment.optional() }),
  output: z.object({
    environments: z.array(z.string()).describe('Those besides production'),
    range: timeRange,
    services: z.array(serviceRow),
    total: z.number().describe('How many match the filters'),
    counts: statusCounts.describe('All services by status, whatever the filters'),
  }),
  live: ['services'],
});

export const getService = defineContract({
  name: 'getService',
  summary: 'A service and its checks, worst first; the filters apply to the checks',
  method: 'GET',
  path: '/api/v1/services/{name}',
  access: 'read',
  params: byName,
  query: listQuery,
  output: serviceRow.extend({
    range: timeRange,
    stats: runStats,
    visitors,
    applicationId: z.string().describe('`PROJECT:NAMESPACE:KIND:NAME`'),
    namespace: z.string(),
    workloadKind: z.string().nullable(),
    instances: z
      .array(z.object({ name: z.string(), host: z.string().nullable(), version: z.string().nullable() }))
      .describe('Those that sent telemetry in the last ten minutes'),
    dependsOn: z.array(z.string()),
    dependents: z.array(z.string()),
    publicName: z.string().nullable().describe('Null when the status page uses its name'),
    group: z.string().nullable(),
    hosts: z.array(z.string()),
    repo: z.string().nullable(),
    deployWatchMs: z.number().nullable().describe('Null for 5 minutes'),
    slo: slo.nullable().describe('As it was set; `objectives` has the defaults too'),
    objectives: z.array(objectiveReport).describe('Empty without telemetry'),
    requests: requestLanes.nullable(),
    checks: z.array(
      checkRow.extend({
        stats: rowStats,
        expectedAt: timestamp.nullable().describe("Of a heartbeat's next ping"),
      }),
    ),
    total: z.number().describe('How many checks match the filters'),
    counts: statusCounts.describe('All its checks by status'),
    incidents: z.array(incidentRow),
    changes,
  }),
  live: ['service:{name}', 'incidents', 'changes', 'analytics', 'sites'],
});

export const deleteService = defineContract({
  name: 'deleteService',
  summary: 'Delete a service with its checks and their history',
  method: 'DELETE',
  path: '/api/v1/services/{name}',
  access: 'write',
  params: byName,
});

const hit = z.object({ project: owningProject, name: z.string() });

export const search = defineContract({
  name: 'search',
  summary: 'Services, hosts, sites and checks by part of their name or target',
  method: 'GET',
  path: '/api/v1/search',
  access: 'read',
  query: z.object({ q: z.string().trim().max(200).default('') }),
  output: z.object({
    services: z.array(hit.extend({ status })),
    checks: z.array(hit.extend({ id: publicId, service: z.string(), status })),
    sites: z.array(hit.extend({ name: z.string().describe('Its domain') })),
    hosts: z.array(hit.extend({ status })),
  }),
  live: ['services', 'sites', 'hosts'],
});

export const getSettings = defineContract({
  name: 'getSettings',
  summary: 'The settings screen',
  method: 'GET',
  path: '/api/v1/settings',
  access: 'read',
  output: z.object({
    version: z.string(),
    server: z.object({ url: z.string().nullable(), trustedProxies: z.array(z.string()) }),
    retention: z.record(z.string(), z.number()).describe('Milliseconds that each kind of raw data is kept'),
    configFile: z.string().nullable(),
    channels: z.array(channelRow),
    reminders: reminders
      .extend({ managed: z.boolean() })
      .nullable()
      .describe('Null in a view: each member has its own'),
    holds: z.array(holdRow),
    users: z
      .array(userRow)
      .nullable()
      .describe('Null unless the caller is a signed-in admin of all projects'),
    serviceAccounts: z.array(serviceAccountRow).nullable().describe('Null whenever `users` is'),
    tokens: z.array(tokenRow).nullable().describe("Null unless the caller is an admin's session"),
  }),
  live: ['settings', 'config'],
});
