import { z } from 'zod';
import { DAY, MINUTE } from '@/lib/platform/duration';
import { duration, line, owningProject, publicId, queryInt, text, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery } from '@/lib/platform/range';
import { diagnosis } from './cause';

export const MOST_RESOLVED = 200;

const severity = z.enum(['critical', 'warning']);
export type Severity = z.infer<typeof severity>;

const trafficImpact = z.object({
  sites: z.array(z.string()).describe('Of its service, and of the services that it explains'),
  affected: z.number().describe('`present` and `visitors` together, each counted once'),
  present: z.number().describe('Visitors of the five minutes before it began'),
  visitors: z.number().describe('Visitors while it lasted'),
  views: z.number(),
  usual: z
    .object({ visitors: z.number(), views: z.number() })
    .nullable()
    .describe('For the same local time on earlier days; null without enough history'),
  changePercent: z.number().nullable().describe('`visitors` against the usual; null when that is under ten'),
  until: timestamp.describe('What it is counted up to; final once this is `resolvedAt`'),
});
export type TrafficImpact = z.infer<typeof trafficImpact>;

export const objectiveKind = z.enum(['availability', 'latency']);
export type ObjectiveKind = z.infer<typeof objectiveKind>;

export const burnRates = z
  .record(z.enum(['5m', '15m', '1h', '6h']), z.number().nullable())
  .describe('How many times faster than the objective allows; null for a window without requests');
export type BurnRates = z.infer<typeof burnRates>;

const requestImpact = z.object({
  service: z.string().describe('Its own, or else the worst hit of those that it explains'),
  total: z.number(),
  failed: z.number(),
  slow: z.number(),
  failedPercent: z.number(),
  slowPercent: z.number(),
  objectives: z.array(
    z.object({
      kind: objectiveKind,
      withinMs: z.number().nullish().describe('What counts as fast; null for availability'),
      burnRates: burnRates.describe('At their worst'),
      budgetSpentPercent: z.number().describe("The incident's share of the 30-day budget"),
    }),
  ),
  from: timestamp.describe('Five minutes before it opened, since a budget burns before it alerts'),
  until: timestamp.describe('What it is counted up to; final once this is `resolvedAt`'),
});
export type RequestImpact = z.infer<typeof requestImpact>;

/** One part for each signal that can tell who was hurt. */
const impact = z.object({ traffic: trafficImpact.optional(), requests: requestImpact.optional() });

export const incidentRow = z.object({
  project: owningProject,
  id: publicId,
  title: z.string(),
  severity,
  service: z.string().nullable(),
  host: z.string().nullable(),
  openedAt: timestamp,
  resolvedAt: timestamp.nullable(),
  closeReason: z.string().nullable().describe('Why it ended, when that was no recovery'),
  acknowledgedAt: timestamp.nullable(),
  acknowledgedBy: z.string().nullable(),
  detail: z.string().nullable().describe("The leading alert's evidence"),
  settling: z.boolean().describe('Everything has recovered, but it flipped before, so it stays open a while'),
  heldBy: z
    .object({
      id: publicId,
      kind: z.enum(['silence', 'maintenance']),
      reason: z.string().nullable(),
      until: timestamp,
    })
    .nullable()
    .describe('The hold that keeps it quiet'),
  partOf: publicId.nullable().describe('The incident upstream that explains it'),
  explains: z.number().describe('How many services behind it have joined it'),
  impact: impact.nullable().describe('Whom it hurt; null when nothing can tell'),
  rootCause: z.string().nullable().describe('Its cause in a sentence; null without one, or on thin evidence'),
});
export type IncidentRow = z.infer<typeof incidentRow>;

const alertRow = z.object({
  id: publicId,
  title: z.string(),
  detail: z.string().nullable(),
  severity,
  service: z.string().nullable(),
  check: publicId.nullable(),
  rule: publicId.nullable(),
  logPattern: z.string().nullable().describe("The id of the service's log pattern that it is about"),
  objective: objectiveKind.nullable().describe('Set when it is about requests'),
  startedAt: timestamp,
  clearedAt: timestamp.nullable(),
});

const timelineRow = z.object({
  ts: timestamp,
  kind: z.enum([
    'opened',
    'reopened',
    'alert',
    'cleared',
    'escalated',
    'folded',
    'unfolded',
    'held',
    'unheld',
    'acknowledged',
    'note',
    'cause',
    'deploy',
    'change',
    'published',
    'notified',
    'delivery-failed',
    'resolved',
  ]),
  title: z.string(),
  verdict: z.enum(['pending', 'healthy', 'regressed', 'unknown']).nullish().describe('Of a deploy'),
  detail: z.string().nullable(),
  severity: severity.nullable(),
  recovered: z.boolean().describe('Whether it is an end, and one that showed health'),
  check: publicId.nullable(),
  by: z.string().nullable(),
  url: z.string().nullable(),
});
export type TimelineRow = z.infer<typeof timelineRow>;

const incident = incidentRow.extend({
  alerts: z.array(alertRow).describe('Its own, then those of the services that it explains'),
  timeline: z.array(timelineRow).describe('Oldest first'),
  cause: diagnosis.nullable().describe('Null until it is diagnosed'),
});
export type Incident = z.infer<typeof incident>;

const reminderInterval = z.union(
  [z.literal(0), duration(MINUTE, 30 * DAY)],
  'must be 0 (never) or from 1m to 30d',
);

export const reminders = z.strictObject({
  criticalMs: reminderInterval.meta({ title: 'Critical incidents', placeholder: '1h' }),
  warningMs: reminderInterval.meta({ title: 'Warnings', placeholder: '1d' }),
});
export type Reminders = z.infer<typeof reminders>;

const byId = z.object({ id: publicId });

export const listIncidents = defineContract({
  name: 'listIncidents',
  summary: 'Open incidents, then at most 200 that were resolved in the range',
  method: 'GET',
  path: '/api/v1/incidents',
  access: 'read',
  query: rangeQuery.extend({ service: line(100).optional(), host: line(100).optional() }),
  output: z.object({ incidents: z.array(incidentRow) }),
  live: ['incidents'],
});

const listedAlert = alertRow.extend({
  project: owningProject,
  host: z.string().nullable(),
  incident: publicId.describe('The incident that it belongs to'),
  clearReason: z.string().nullable().describe('Why it ended, when that was no recovery'),
});
export type ListedAlert = z.infer<typeof listedAlert>;

export const listAlerts = defineContract({
  name: 'listAlerts',
  summary: 'Alerts that fire, critical and newest first; then those that ended, latest first',
  method: 'GET',
  path: '/api/v1/alerts',
  access: 'read',
  query: z.object({
    state: z.enum(['firing', 'resolved', 'any']).default('firing'),
    service: line(100).optional(),
    limit: queryInt(1, 1000).default(100),
  }),
  output: z.object({
    alerts: z.array(listedAlert),
    total: z.number().describe('How many match the filters. Those that ended count for seven days'),
  }),
  live: ['incidents'],
});

export const getIncident = defineContract({
  name: 'getIncident',
  summary: 'An incident with its alerts and timeline',
  method: 'GET',
  path: '/api/v1/incidents/{id}',
  access: 'read',
  params: byId,
  output: incident,
  live: ['incident:{id}', 'changes', 'analytics'],
});

export const acknowledgeIncident = defineContract({
  name: 'acknowledgeIncident',
  summary: 'Acknowledge an incident, which stops its reminders',
  method: 'POST',
  path: '/api/v1/incidents/{id}/ack',
  access: 'write',
  params: byId,
});

export const resolveAlerts = defineContract({
  name: 'resolveAlerts',
  summary: 'Resolve alerts by hand; one whose cause is still there fires again',
  method: 'POST',
  path: '/api/v1/alerts/resolve',
  access: 'write',
  body: z.strictObject({ ids: z.array(line(100)).min(1).max(500) }),
  output: z.object({
    resolved: z.number().describe('How many were firing, and no longer are'),
    notified: z
      .number()
      .describe('Messages queued: one for each channel that knew of an incident that this closed'),
    alreadyResolved: z.array(z.string()),
    unknown: z.array(z.string()).describe('The ids that name no alert of this project'),
  }),
});

export const addIncidentNote = defineContract({
  name: 'addIncidentNote',
  summary: "Add a note to an incident's timeline",
  method: 'POST',
  path: '/api/v1/incidents/{id}/notes',
  access: 'write',
  params: byId,
  body: z.strictObject({ text: text(10_000) }),
  output: timelineRow,
  created: true,
});

export const setReminders = defineContract({
  name: 'setReminders',
  summary: 'Set how often unacknowledged incidents are repeated',
  method: 'PUT',
  path: '/api/v1/settings/reminders',
  access: 'write',
  body: reminders,
});
