import { z } from 'zod';
import { DAY, HOUR } from './duration';
import { queryInt } from './fields';
import { invalid } from './http/problem';

export const NAMED_RANGES = { '1h': HOUR, '24h': DAY, '7d': 7 * DAY, '30d': 30 * DAY, '1y': 365 * DAY };
export type RangeName = keyof typeof NAMED_RANGES;

export const LONGEST_RANGE = 400 * DAY;
const instant = queryInt(0, Date.UTC(9999, 0));

export const rangeQuery = z.object({
  range: z.enum(Object.keys(NAMED_RANGES) as RangeName[]).optional(),
  from: instant.optional().describe('Start in milliseconds; needs `to`'),
  to: instant.optional().describe('End in milliseconds; needs `from`'),
});
export type RangeQuery = z.infer<typeof rangeQuery>;

export const timeRange = z.object({ from: z.number(), to: z.number() });
export type TimeRange = z.infer<typeof timeRange>;

export function resolveRange({ range, from, to }: RangeQuery, fallback: RangeName, now: number): TimeRange {
  if (from === undefined && to === undefined) return { from: now - NAMED_RANGES[range ?? fallback], to: now };
  if (range) throw invalid('range', 'cannot be combined with from and to', 400);
  if (from === undefined) throw invalid('from', 'is required with to', 400);
  if (to === undefined) throw invalid('to', 'is required with from', 400);
  if (to <= from) throw invalid('to', 'must be after from', 400);
  if (to - from > LONGEST_RANGE) throw invalid('from', 'a range is at most 400 days', 400);
  return { from, to };
}
