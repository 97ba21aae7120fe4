import type { IncidentRow } from '@/lib/incidents/contracts';
import { MINUTE } from '@/lib/platform/duration';
import { NAMED_RANGES, type RangeName, type RangeQuery } from '@/lib/platform/range';

const LEAST_MARGIN_MS = 15 * MINUTE;

/** A range that shows an incident with what came before and after. It follows the clock while that is still to come. */
export function rangeAround(
  { openedAt, resolvedAt }: Pick<IncidentRow, 'openedAt' | 'resolvedAt'>,
  now: number,
): RangeQuery {
  const end = resolvedAt ?? now;
  const margin = Math.max(LEAST_MARGIN_MS, Math.round((end - openedAt) / 4));
  const to = end + margin;
  const from = Math.max(openedAt - margin, to - NAMED_RANGES['1y']);
  if (to <= now) return { from, to };
  const names = Object.keys(NAMED_RANGES) as RangeName[];
  return { range: names.find((name) => now - NAMED_RANGES[name] <= from) ?? '1y' };
}
