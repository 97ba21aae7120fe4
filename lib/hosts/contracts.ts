import { z } from 'zod';
import { changeRow } from '@/lib/changes/contracts';
import { checkConflict } from '@/lib/checks/contracts';
import { incidentRow } from '@/lib/incidents/contracts';
import { line, owningProject, publicId, queryInt, status, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery, timeRange } from '@/lib/platform/range';
import { discoveredItem } from './discovery/contracts';
import { hostAlerts, hostName } from './fields';
import { factsFrame, sampleFrame } from './frames/fields';

const figure = z.number().nullable();
const byName = z.object({ name: hostName });

export const nodeCheck = z.object({
  id: publicId,
  name: z.string(),
  service: z.string(),
  status,
  lastDetail: z.string().nullable(),
});

export const hostRow = z.object({
  project: owningProject,
  name: z.string(),
  status: status.describe('`pending` before its first sample, `down` when silent, `degraded` with an alert'),
  fromFile: z.boolean(),
  lastSeenAt: timestamp.nullable(),
  os: z.string().nullable(),
  cpu: figure.describe('Percent of all CPUs'),
  memory: figure.describe('Percent'),
  disk: figure.describe('Percent of the fullest disk that is not ignored'),
  limits: hostAlerts.pick({ cpu: true, memory: true, disk: true }).describe('The thresholds of these three'),
  received: figure.describe('Bytes a second'),
  sent: figure,
  temperature: figure,
  containers: z.number(),
  trouble: z.string().nullable().describe('The title of its worst alert'),
});
export type HostRow = z.infer<typeof hostRow>;

export const listHosts = defineContract({
  name: 'listHosts',
  summary: 'Hosts, worst first',
  method: 'GET',
  path: '/api/v1/hosts',
  access: 'read',
  query: z.object({
    search: z.string().trim().max(200).optional(),
    status: status.optional(),
    service: line(100).optional().describe('Only the hosts that this service runs on'),
    sort: z.enum(['status', 'name', 'cpu', 'memory', 'disk']).default('status'),
    offset: queryInt(0, 1e6).default(0),
    limit: queryInt(1, 10_000).default(10_000),
  }),
  output: z.object({
    hosts: z.array(hostRow),
    total: z.number().describe('How many match the filters'),
    counts: z.record(status, z.number()).describe('All hosts by status'),
  }),
  live: ['hosts'],
});

export const getHost = defineContract({
  name: 'getHost',
  summary: 'A host with its newest sample, services and changes',
  method: 'GET',
  path: '/api/v1/hosts/{name}',
  access: 'read',
  params: byName,
  query: rangeQuery,
  output: hostRow.extend({
    facts: factsFrame.nullable(),
    bootedAt: timestamp.nullable(),
    sample: sampleFrame.nullable(),
    range: timeRange,
    alerts: hostAlerts.extend({ fromFile: z.boolean() }),
    services: z.array(z.object({ name: z.string(), status })),
    checks: z.array(nodeCheck).describe('Those that its agent runs'),
    checkConflicts: z.array(checkConflict).describe("Command checks in its agent's file that were not added"),
    discovered: z.array(discoveredItem),
    incidents: z.array(incidentRow),
    changes: z.array(changeRow),
  }),
  live: ['hosts', 'host:{name}', 'incidents', 'changes'],
});

const values = z.array(figure);
const axis = z.object({ range: timeRange, x: z.array(timestamp), stepMs: z.number() });

export const getHostCharts = defineContract({
  name: 'getHostCharts',
  summary: "A host's figures over a range",
  method: 'GET',
  path: '/api/v1/hosts/{name}/charts',
  access: 'read',
  params: byName,
  query: rangeQuery,
  output: axis.extend({
    charts: z
      .partialRecord(
        z.enum(['cpu', 'load', 'memory', 'swap', 'pressure', 'disk', 'io', 'network', 'temperature', 'gpu']),
        z.array(z.object({ name: z.string(), mean: values, max: values })),
      )
      .describe('The lines of each chart that has data'),
  }),
  live: ['host:{name}'],
});

const usage = axis.extend({ cpu: values, cpuMax: values, mem: values, memMax: values });

export const getContainerUsage = defineContract({
  name: 'getContainerUsage',
  summary: "A container's CPU (percent of one CPU) and memory (bytes); null where it did not run",
  method: 'GET',
  path: '/api/v1/hosts/{name}/containers/{container}',
  access: 'read',
  params: byName.extend({ container: line(300) }),
  query: rangeQuery,
  output: usage,
  live: ['host:{name}'],
});

export const getUnitUsage = defineContract({
  name: 'getUnitUsage',
  summary: "A systemd unit's CPU (percent of one CPU) and memory (bytes); null where it did not run",
  method: 'GET',
  path: '/api/v1/hosts/{name}/units/{unit}',
  access: 'read',
  params: byName.extend({ unit: line(300) }),
  query: rangeQuery,
  output: usage,
  live: ['host:{name}'],
});

export const addHost = defineContract({
  name: 'addHost',
  summary: 'Add a host, or replace its token; the token is shown only here',
  method: 'POST',
  path: '/api/v1/hosts',
  access: 'write',
  body: z.strictObject({ name: hostName }),
  output: z.object({ name: z.string(), token: z.string(), install: z.string(), replaced: z.boolean() }),
  created: true,
});

export const setHostAlerts = defineContract({
  name: 'setHostAlerts',
  summary: "Set a host's thresholds; omitted ones stay",
  method: 'PUT',
  path: '/api/v1/hosts/{name}/alerts',
  access: 'write',
  params: byName,
  body: hostAlerts
    .extend({ fromFile: z.boolean().describe('Ignored, so that what was read can be sent back') })
    .partial(),
});

export const deleteHost = defineContract({
  name: 'deleteHost',
  summary: 'Delete a host with its history',
  method: 'DELETE',
  path: '/api/v1/hosts/{name}',
  access: 'write',
  params: byName,
});
