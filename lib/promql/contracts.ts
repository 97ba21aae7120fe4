import { z } from 'zod';
import { queryInt, text, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery, timeRange } from '@/lib/platform/range';

/** A file saved with other line endings holds the same query. */
export const promqlText = text(10_000).overwrite((query) => query.replaceAll('\r\n', '\n'));

export const chartQuery = defineContract({
  name: 'chartQuery',
  summary: 'A PromQL query over a range, on one time axis',
  method: 'GET',
  path: '/api/v1/metrics/chart',
  access: 'read',
  query: rangeQuery.extend({
    query: promqlText,
    stepMs: queryInt(1000, 2 ** 35)
      .optional()
      .describe('Chosen from the range by default'),
    limit: queryInt(1, 1000).default(50),
  }),
  output: z.object({
    range: timeRange,
    x: z.array(timestamp),
    stepMs: z.number(),
    series: z
      .array(
        z.object({
          labels: z.record(z.string(), z.string()),
          values: z.array(z.number().nullable()),
          notFinite: z
            .record(z.string(), z.enum(['NaN', '+Inf', '-Inf']))
            .optional()
            .describe('By place in `values`'),
        }),
      )
      .describe('Largest first. A null is a gap, or a value that is not finite'),
    total: z.number().describe('How many series the query gave'),
    warnings: z.array(z.string()),
  }),
});

export const listMetrics = defineContract({
  name: 'listMetrics',
  summary: 'Metric names, with what is known of each and how much of the cap on series is used',
  method: 'GET',
  path: '/api/v1/metrics',
  access: 'read',
  query: z.object({
    search: z.string().trim().max(200).optional(),
    match: z
      .string()
      .trim()
      .max(500)
      .optional()
      .describe('An RE2 pattern for part of a name, in any letter case'),
    limit: queryInt(1, 10_000).default(100),
  }),
  output: z.object({
    metrics: z.array(
      z.object({
        name: z.string(),
        type: z.string().nullable(),
        unit: z.string().nullable(),
        help: z.string().nullable(),
        series: z.number().describe('In kogut; 0 for a metric that only the metrics source has'),
      }),
    ),
    total: z.number(),
    warning: z.string().optional().describe('Why the names of the metrics source are missing'),
    activeSeries: z.number(),
    mostActiveSeries: z.number(),
  }),
  live: ['metrics'],
});
