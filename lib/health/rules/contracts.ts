import { z } from 'zod';
import { line, owningProject, publicId, queryInt, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery, timeRange } from '@/lib/platform/range';
import { promqlText } from '@/lib/promql/contracts';
import { EVERY_MS, LONGEST_FOR_MS, ruleFields } from './fields';

const labels = z.record(z.string(), z.string());
const params = z.object({ id: publicId });

const instance = z.object({
  labels,
  value: z.string().describe('As text, since it may be NaN or infinite'),
  since: timestamp.describe('When the breach began'),
  firing: z.boolean(),
});
export type Instance = z.infer<typeof instance>;

const ruleRow = z.object({
  project: owningProject,
  id: publicId,
  name: z.string(),
  promql: z.string(),
  forMs: z.number(),
  severity: z.enum(['warning', 'critical']),
  service: z.string().nullable(),
  summary: z.string().nullable(),
  everyMs: z.number().nullable(),
  paused: z.boolean(),
  intervalMs: z.number().describe('`everyMs`, or its default'),
  managed: z.boolean().describe('Defined in kogut.toml'),
  state: z.enum(['firing', 'failing', 'pending', 'new', 'quiet', 'paused', 'archived']),
  firing: z.number().describe('How many series are firing'),
  pending: z.number(),
  evaluatedAt: timestamp.nullable(),
  error: z.string().nullable().describe('Why the last evaluation failed'),
});
export type RuleRow = z.infer<typeof ruleRow>;

export const listRules = defineContract({
  name: 'listRules',
  summary: 'Alert rules with their state, firing ones first',
  method: 'GET',
  path: '/api/v1/rules',
  access: 'read',
  query: z.object({
    search: line(200).optional(),
    limit: queryInt(1, 10_000).default(1000),
    offset: queryInt(0, 10_000_000).default(0),
  }),
  output: z.object({
    rules: z.array(ruleRow),
    total: z.number().describe('How many match the search'),
    counts: z.object({ all: z.number(), firing: z.number(), failing: z.number() }),
  }),
  live: ['rules'],
});

export const getRule = defineContract({
  name: 'getRule',
  summary: 'A rule with its instances and latest alerts',
  method: 'GET',
  path: '/api/v1/rules/{id}',
  access: 'read',
  params,
  output: ruleRow.extend({
    instances: z.array(instance).describe('At most 100, oldest first'),
    alerts: z
      .array(
        z.object({
          id: publicId,
          incident: publicId,
          title: z.string(),
          severity: ruleRow.shape.severity,
          startedAt: timestamp,
          clearedAt: timestamp.nullable(),
          clearReason: z.string().nullable(),
        }),
      )
      .describe('The latest 50'),
  }),
  live: ['rule:{id}', 'incidents'],
});

export const previewRule = defineContract({
  name: 'previewRule',
  summary: 'When a rule would have fired over a range',
  method: 'GET',
  path: '/api/v1/rules/preview',
  access: 'read',
  query: rangeQuery.extend({
    promql: promqlText,
    forMs: queryInt(0, LONGEST_FOR_MS).default(0),
    everyMs: queryInt(EVERY_MS.least, EVERY_MS.most).optional(),
  }),
  output: z.object({
    range: timeRange,
    stepMs: z.number().describe("The rule's interval, or more over a long range"),
    firings: z
      .array(z.object({ labels, firedAt: timestamp, clearedAt: timestamp.nullable() }))
      .describe('The latest 200, newest first'),
    total: z.number(),
    stretches: z.array(timeRange).describe('When any series was firing'),
    chart: z
      .object({ query: z.string(), threshold: z.number().nullable() })
      .describe('What to draw: for a comparison with a number, its other side and that number'),
  }),
});

export const createRule = defineContract({
  name: 'createRule',
  summary: 'Add an alert rule',
  method: 'POST',
  path: '/api/v1/rules',
  access: 'write',
  body: ruleFields,
  output: z.object({ id: publicId }),
  created: true,
});

export const updateRule = defineContract({
  name: 'updateRule',
  summary: "Replace a rule's definition",
  method: 'PUT',
  path: '/api/v1/rules/{id}',
  access: 'write',
  params,
  body: ruleFields,
});

export const deleteRule = defineContract({
  name: 'deleteRule',
  summary: 'Delete a rule and clear its alerts',
  method: 'DELETE',
  path: '/api/v1/rules/{id}',
  access: 'write',
  params,
});
