import { z } from 'zod';
import { queryInt, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery } from '@/lib/platform/range';
import { promqlText } from '../contracts';

const asked = rangeQuery.extend({ query: promqlText });

export const tableQuery = defineContract({
  name: 'tableQuery',
  summary: "A PromQL query's values at the end of a range",
  method: 'GET',
  path: '/api/v1/metrics/table',
  access: 'read',
  query: asked.extend({
    sort: z
      .string()
      .max(1024)
      .optional()
      .describe("A label, or `__value__`. By default, the query's own order"),
    order: z.enum(['asc', 'desc']).optional(),
    limit: queryInt(1, 1000).default(200),
  }),
  output: z.object({
    type: z.enum(['vector', 'matrix', 'scalar', 'string']),
    time: timestamp,
    labels: z.array(z.string()),
    rows: z.array(
      z.object({
        labels: z.record(z.string(), z.string()),
        time: timestamp,
        value: z.string().describe('Text, which can also be NaN, +Inf or -Inf'),
      }),
    ),
    total: z.number().describe('How many rows there are; a range selector gives one for each sample'),
    warnings: z.array(z.string()),
  }),
});

export const exportQuery = defineContract({
  name: 'exportQuery',
  summary: "Every value of a PromQL query's chart or table, as CSV",
  method: 'GET',
  path: '/api/v1/metrics/csv',
  access: 'read',
  query: asked.extend({ view: z.enum(['chart', 'table']).default('chart') }),
  produces: 'text/csv',
});

/** What `sort` calls the column of values. Prometheus reserves names with two underscores. */
export const VALUE_COLUMN = '__value__';
