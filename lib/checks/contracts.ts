import { z } from 'zod';
import {
  line,
  owningProject,
  publicId,
  queryInt,
  source,
  status,
  timestamp,
  word,
} from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery, timeRange } from '@/lib/platform/range';
import { PHASES } from '@/lib/probes/kind';
import { heartbeatFacts } from './heartbeats/contracts';
import { checkInput, checkSchemas } from './input';

export const checkExpiry = z.object({
  kind: z.enum(['certificate', 'domain']),
  subject: z.string(),
  expires: timestamp,
  seen: timestamp,
});
export type CheckExpiry = z.infer<typeof checkExpiry>;

export const checkRow = z.object({
  project: owningProject,
  id: publicId,
  name: z.string(),
  kind: z.string(),
  target: z.string().nullable(),
  everyMs: z.number().nullable(),
  status,
  statusSince: timestamp,
  source,
  managed: z.boolean().describe('Defined in kogut.toml'),
  hostDefined: z.boolean().describe("Defined in an agent's file"),
  from: z.string().nullable().describe('The host that runs it'),
  lastDetail: z.string().nullable(),
  lastValue: z.number().nullable(),
  expiry: checkExpiry.nullable(),
});
export type CheckRow = z.infer<typeof checkRow>;

export const checkConflict = z.object({
  name: z.string(),
  service: z.string(),
  with: z
    .enum(['file', 'panel', 'host', 'free'])
    .describe('Where the check that has the name is defined; `free` when it is added within an hour'),
  host: z.string().nullable().describe('The host whose command check has the name'),
});
export type CheckConflict = z.infer<typeof checkConflict>;

const runStatus = z.enum(['up', 'degraded', 'down', 'unknown']);
const timings = z.partialRecord(z.enum(PHASES), z.number());

const beat = z.object({
  ts: timestamp,
  status: runStatus,
  latencyMs: z.number().nullable(),
  detail: z.string().nullable(),
  excused: z.boolean().optional().describe('It ran during maintenance, and is left out of uptime'),
});
export type Beat = z.infer<typeof beat>;

const gappy = z.array(z.number().nullable());

/** Runs over a range. Each array has an entry per bucket; null is a bucket without data. */
export const runStats = z.object({
  x: z.array(timestamp).describe('The start of each bucket'),
  stepMs: z.number(),
  up: z.array(z.number()),
  degraded: z.array(z.number()),
  down: z.array(z.number()),
  p50: gappy,
  p95: gappy,
  total: z.object({
    runs: z.number(),
    uptime: z.number().nullable().describe('Percent of runs that were up or degraded'),
    averageMs: z.number().nullable(),
    p95: z.number().nullable(),
  }),
});
export type RunStats = z.infer<typeof runStats>;

const byId = z.object({ id: publicId });
const percent = z.number().nullable();

export const listChecks = defineContract({
  name: 'listChecks',
  summary: "The project's checks, worst first",
  method: 'GET',
  path: '/api/v1/checks',
  access: 'read',
  query: z.object({
    search: line(200).optional().describe('Part of a name, a target or a service, in any letter case'),
    status: status.optional(),
    service: line(100).optional(),
    kind: word(['command', ...checkSchemas.map(({ shape }) => shape.kind.value)]).optional(),
    limit: queryInt(1, 100_000).optional().describe('All rows by default'),
  }),
  output: z.object({
    checks: z.array(checkRow.extend({ service: z.string(), project: publicId })),
    total: z.number().optional().describe('With `limit`: how many match the filters'),
  }),
  live: ['services'],
});

export const createCheck = defineContract({
  name: 'createCheck',
  summary: 'Add a check, and its service if that is missing',
  method: 'POST',
  path: '/api/v1/checks',
  access: 'write',
  body: checkInput,
  output: byId,
  created: true,
});

export const getCheck = defineContract({
  name: 'getCheck',
  summary: "A check's definition, with its secrets masked",
  method: 'GET',
  path: '/api/v1/checks/{id}',
  access: 'read',
  params: byId,
  output: byId.extend({
    managed: z.boolean(),
    hostDefined: z.boolean(),
    input: z.record(z.string(), z.unknown()).describe('The body that would create it'),
  }),
  live: ['check:{id}'],
});

export const updateCheck = defineContract({
  name: 'updateCheck',
  summary: 'Change a check; its history stays',
  method: 'PUT',
  path: '/api/v1/checks/{id}',
  access: 'write',
  params: byId,
  body: checkInput,
});

export const deleteCheck = defineContract({
  name: 'deleteCheck',
  summary: 'Delete a check and its history',
  method: 'DELETE',
  path: '/api/v1/checks/{id}',
  access: 'write',
  params: byId,
});

export const pauseCheck = defineContract({
  name: 'pauseCheck',
  summary: 'Pause or resume a check',
  method: 'PUT',
  path: '/api/v1/checks/{id}/paused',
  access: 'write',
  params: byId,
  body: z.strictObject({ paused: z.boolean() }),
});

export const trial = z.object({
  status: runStatus,
  latencyMs: z.number().nullable(),
  detail: z.string(),
  timings: timings.nullable(),
  expiry: checkExpiry.nullable(),
});

export const tryCheck = defineContract({
  name: 'tryCheck',
  summary: 'Run a check body once, on a worker or its host, and store nothing',
  method: 'POST',
  path: '/api/v1/checks/test',
  access: 'write',
  query: z.object({
    id: publicId.optional().describe('The check being edited, whose secrets fill the masks'),
  }),
  body: checkInput,
  output: trial,
});

export const testCheck = defineContract({
  name: 'testCheck',
  summary: 'Run a stored check once, on a worker or its host, and store nothing',
  method: 'POST',
  path: '/api/v1/checks/{id}/test',
  access: 'write',
  params: byId,
  output: trial,
});

export const getCheckDetail = defineContract({
  name: 'getCheckDetail',
  summary: "A check's newest runs, uptime, response times and expiry",
  method: 'GET',
  path: '/api/v1/checks/{id}/detail',
  access: 'read',
  params: byId,
  query: rangeQuery,
  output: z.object({
    check: checkRow,
    service: z.string(),
    range: timeRange,
    beats: z.array(beat),
    uptime: z.object({ day: percent, month: percent, year: percent }),
    heartbeat: heartbeatFacts.nullable(),
    dayAverageMs: z.number().nullable(),
    series: runStats.extend({ value: gappy }),
    timings: timings.nullable().describe('Milliseconds per phase in a recent run'),
    responseTimeLimitMs: z.number().nullable().describe('The lowest response time that an assertion refuses'),
    expiry: checkExpiry.nullable(),
  }),
  live: ['check:{id}'],
});

const historyItem = z.object({
  ts: timestamp,
  kind: z.enum(['failure', 'change']),
  status,
  title: z.string(),
  detail: z.string().nullable(),
  latencyMs: z.number().nullable(),
});

export const getCheckHistory = defineContract({
  name: 'getCheckHistory',
  summary: "A page of a check's failed runs and state changes, newest first",
  method: 'GET',
  path: '/api/v1/checks/{id}/history',
  access: 'read',
  params: byId,
  query: z.object({
    before: queryInt(0, Number.MAX_SAFE_INTEGER).optional(),
    limit: queryInt(1, 100).default(20),
  }),
  output: z.object({ items: z.array(historyItem), next: timestamp.nullable() }),
  live: ['check:{id}'],
});
