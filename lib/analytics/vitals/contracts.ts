import { z } from 'zod';
import { line, queryInt, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { timeRange } from '@/lib/platform/range';
import { siteQuery } from '../fields';

/** Stored data names a vital by its place here. */
export const VITALS = ['LCP', 'INP', 'CLS', 'FCP', 'TTFB'] as const;
export type Vital = (typeof VITALS)[number];

/** Google's: good up to the first, and poor above the second. */
export const THRESHOLDS: Record<Vital, { good: number; poor: number }> = {
  LCP: { good: 2500, poor: 4000 },
  INP: { good: 200, poor: 500 },
  CLS: { good: 0.1, poor: 0.25 },
  FCP: { good: 1800, poor: 3000 },
  TTFB: { good: 800, poor: 1800 },
};

const measured = z.object({
  p75: z.number().describe('Milliseconds; CLS has no unit'),
  samples: z.number(),
  rating: z.enum(['good', 'needs-improvement', 'poor']),
});
export type Measured = z.infer<typeof measured>;

const vitals = z.record(z.enum(VITALS), measured.nullable());
export type Vitals = z.infer<typeof vitals>;

const rows = z.array(z.object({ name: z.string(), vitals }));

export const getVitals = defineContract({
  name: 'getVitals',
  summary: "A site's web vitals at the 75th percentile, overall and by page",
  method: 'GET',
  path: '/api/v1/analytics/vitals',
  access: 'read',
  query: siteQuery.extend({
    device: line(100).optional(),
    search: line(200).or(z.literal('')).optional(),
    limit: queryInt(1, 1000).default(100),
  }),
  output: z.object({
    range: timeRange,
    overall: vitals,
    devices: rows.describe('Every kind of device, whichever `device` names'),
    series: z.object({
      x: z.array(timestamp),
      stepMs: z.number(),
      p75: z.record(z.enum(VITALS), z.array(z.number().nullable())),
    }),
    rows: rows.describe('Pages, most measured first'),
    total: z.number(),
  }),
  live: ['analytics'],
});
