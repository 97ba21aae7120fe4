import { z } from 'zod';
import { line, queryInt } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { timeRange } from '@/lib/platform/range';
import { siteQuery } from '../fields';

export const VITALS = ['LCP', 'INP', 'CLS', 'FCP', 'TTFB'] as const;
export type Vital = (typeof VITALS)[number];

const measured = z.object({
  p75: z.number().describe('Milliseconds; CLS has no unit'),
  samples: z.number(),
  rating: z.enum(['good', 'needs-improvement', 'poor']),
});
const vitals = z.record(z.enum(VITALS), measured.nullable());

export const getVitals = defineContract({
  name: 'getVitals',
  summary: "A site's web vitals at the 75th percentile, overall and by page",
  method: 'GET',
  path: '/api/v1/analytics/vitals',
  access: 'read',
  query: siteQuery.extend({
    device: line(100).optional(),
    search: z.string().trim().max(200).optional(),
    limit: queryInt(1, 1000).default(100),
  }),
  output: z.object({
    range: timeRange,
    overall: vitals,
    rows: z.array(z.object({ name: z.string(), vitals })).describe('Pages, most measured first'),
    total: z.number(),
  }),
  live: ['analytics'],
});
