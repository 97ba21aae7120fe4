import type { TimeRange } from '@/lib/platform/range';
import type { Site } from '../../sites/schema';
import { readCutoffs } from '../expire';
import { dayAt, type Day } from '../store/days';

/** The time before which even a site's rollups may be gone. A younger site has lost nothing. */
export async function readLoss(site: Site): Promise<TimeRange[]> {
  const { rollups } = await readCutoffs();
  return site.createdAt < rollups ? [{ from: -Infinity, to: rollups }] : [];
}

/** Rollups have lists only for whole days, so an end that falls into an expired day takes all of it. */
export function widen(range: TimeRange, days: Day[]): TimeRange {
  const first = dayAt(days, range.from);
  const last = dayAt(days, range.to - 1);
  return { from: first?.expired ? first.from : range.from, to: last?.expired ? last.to : range.to };
}

export const periodBefore = ({ from, to }: TimeRange): TimeRange => ({ from: 2 * from - to, to: from });
