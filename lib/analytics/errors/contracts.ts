import { z } from 'zod';
import { publicId, queryInt, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { timeRange } from '@/lib/platform/range';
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
    search: z.string().trim().max(200).optional(),
    limit: queryInt(1, 1000).default(100),
  }),
  output: z.object({ range: timeRange, rows: z.array(errorRow), total: z.number() }),
  live: ['analytics'],
});
