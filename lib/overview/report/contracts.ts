import { z } from 'zod';
import { line, owningProject, queryInt } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';

const month = z.string().regex(/^\d{4}-(0[1-9]|1[0-2])$/, 'Write a month like 2027-03');

const figures = z.object({
  uptime: z.number().nullable().describe('Percent, unrounded. Null without a counted run'),
  runs: z.number(),
  failedRuns: z.number(),
  incidents: z.number().describe('Critical ones that began in the month'),
  acknowledged: z.number(),
  recovered: z.number(),
  open: z.number(),
  meanAcknowledgeMs: z.number().nullable().describe('Over the acknowledged incidents'),
  meanRecoverMs: z.number().nullable().describe('Over the recovered incidents'),
  warnings: z.number(),
});
export type Figures = z.infer<typeof figures>;

const compared = figures.extend({
  previous: figures.nullable().describe('The month before; null once that is no longer kept'),
});
export type ComparedFigures = z.infer<typeof compared>;

const selection = z.object({
  month: month.optional().describe('In UTC: this month, which is the default, or one of the twelve before'),
  search: line(200).optional().describe("Part of a service's name, in any letter case"),
});
export type Selection = z.infer<typeof selection>;

const reportQuery = selection.extend({
  limit: queryInt(1, 1000).default(50),
  offset: queryInt(0, 10_000_000).default(0),
});
export type ReportQuery = z.infer<typeof reportQuery>;

const byName = z.object({ name: z.string() });
const timeZone = z.literal('UTC');

export const getReport = defineContract({
  name: 'getReport',
  summary: "One month's uptime and incidents for each service, by name",
  method: 'GET',
  path: '/api/v1/report',
  access: 'read',
  query: reportQuery,
  output: z.object({
    month,
    timeZone,
    months: z.array(month).describe('Those that can be asked for, newest first'),
    overall: compared.describe('The whole project, whatever the search'),
    services: z.array(compared.extend({ project: owningProject, name: z.string() })),
    total: z.number().describe('How many services match the search'),
  }),
  live: ['services', 'incidents'],
});

export const exportReport = defineContract({
  name: 'exportReport',
  summary: "One month's report as CSV, with every matching service",
  method: 'GET',
  path: '/api/v1/report.csv',
  access: 'read',
  query: selection,
  produces: 'text/csv',
});

export const getServiceReport = defineContract({
  name: 'getServiceReport',
  summary: "A service's uptime and incidents in each of the last twelve months, newest first",
  method: 'GET',
  path: '/api/v1/services/{name}/report',
  access: 'read',
  params: byName,
  output: z.object({ name: z.string(), timeZone, months: z.array(compared.extend({ month })) }),
  live: ['service:{name}', 'incidents'],
});

export const exportServiceReport = defineContract({
  name: 'exportServiceReport',
  summary: "A service's last twelve months as CSV",
  method: 'GET',
  path: '/api/v1/services/{name}/report.csv',
  access: 'read',
  params: byName,
  produces: 'text/csv',
});
