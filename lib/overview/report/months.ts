import type { TimeRange } from '@/lib/platform/range';

/** This month and the twelve before span at most 397 days, which daily rollups and incidents both outlast. */
const KEPT_MONTHS = 13;

/** A month is written `2027-03`, and cut in UTC like the daily rollups. */
const monthAt = (time: number) => new Date(time).toISOString().slice(0, 7);

function startOf(month: string, monthsLater = 0): number {
  const first = new Date(month);
  return first.setUTCMonth(first.getUTCMonth() + monthsLater);
}

export const rangeOfMonth = (month: string): TimeRange => ({ from: startOf(month), to: startOf(month, 1) });

/** The months that can be reported exactly, newest first. */
export function keptMonths(at: number): string[] {
  return Array.from({ length: KEPT_MONTHS }, (_, age) => monthAt(startOf(monthAt(at), -age)));
}
