import { z } from 'zod';
import { line, publicId, queryInt, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery, timeRange } from '@/lib/platform/range';
import { siteQuery } from '../fields';

const errorRow = z.object({
  id: publicId,
  message: z.string(),
  place: z.string().nullable().describe('Script, line and column'),
  count: z.number(),
  visitors: z.number(),
  firstSeen: timestamp,
  lastSeen: timestamp,
  deploy: z
    .object({ id: publicId, version: z.string(), ts: timestamp, url: z.string().nullable() })
    .nullable()
    .describe("The last deploy of the site's service before it was first seen"),
});
export type ErrorRow = z.infer<typeof errorRow>;

export const listScriptErrors = defineContract({
  name: 'listScriptErrors',
  summary: "A site's JavaScript errors, grouped by message and place; those that hit most visitors first",
  method: 'GET',
  path: '/api/v1/analytics/errors',
  access: 'read',
  query: siteQuery.extend({
    search: line(200).or(z.literal('')).optional(),
    limit: queryInt(1, 1000).default(100),
  }),
  output: z.object({ range: timeRange, rows: z.array(errorRow), total: z.number() }),
  live: ['analytics'],
});

const shares = z.array(z.object({ name: z.string(), count: z.number() }));

export const getScriptError = defineContract({
  name: 'getScriptError',
  summary: 'One JavaScript error: a stack, its course, and the pages and browsers it happens in',
  method: 'GET',
  path: '/api/v1/analytics/errors/{id}',
  access: 'read',
  params: z.object({ id: line(100) }),
  query: rangeQuery,
  output: errorRow.extend({
    site: z.string(),
    service: z.string().nullable(),
    range: timeRange,
    stack: z.string().nullable(),
    series: z.object({ x: z.array(timestamp), stepMs: z.number(), count: z.array(z.number()) }),
    sampled: z.number().describe('How many of the latest occurrences `pages` and `browsers` count'),
    pages: shares,
    browsers: shares,
  }),
  live: ['analytics'],
});
