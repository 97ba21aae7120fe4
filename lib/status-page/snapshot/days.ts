import type { RunStats } from '@/lib/checks/contracts';
import { DAY } from '@/lib/platform/duration';
import { floorTo } from '@/lib/platform/storage/align';
import type { PublicState } from '../bulletins/fields';
import type { Bulletin } from '../bulletins/read';
import type { PublicService } from '../public-state';
import type { PublicDay } from './contracts';
import { isTrouble, worstOf } from './verdict';

export const DAYS = 90;
/** The share of a day's runs from which failures make it an outage, and slow runs count at all. */
const NOTABLE_SHARE = 0.01;

export const firstDayAt = (at: number) => floorTo(at, DAY) - (DAYS - 1) * DAY;

export const datesFrom = (first: number) =>
  Array.from({ length: DAYS }, (_, day) => new Date(first + day * DAY).toISOString().slice(0, 10));

/** To two decimals, but never 100 when a run failed. */
export function roundUptime(percent: number | null): number | null {
  return percent === null || percent === 100 ? percent : Math.min(Math.round(percent * 100) / 100, 99.99);
}

function measuredDay(date: string, up = 0, degraded = 0, down = 0): PublicDay {
  const runs = up + degraded + down;
  if (runs === 0) return { date, state: 'unknown', uptime: null, incident: false };
  let state: PublicState = 'operational';
  if (down > 0 || degraded >= runs * NOTABLE_SHARE) state = 'degraded';
  if (down >= runs * NOTABLE_SHARE) state = 'outage';
  return { date, state, uptime: roundUptime((100 * (up + degraded)) / runs), incident: false };
}

export function daysOf(
  service: PublicService,
  { up, degraded, down }: RunStats,
  page: { bulletins: Bulletin[]; dates: string[]; at: number },
): PublicDay[] {
  const days = page.dates.map((date, day) => measuredDay(date, up[day], degraded[day], down[day]));
  const indexOf = (time: number) => Math.max(0, Math.floor((time - firstDayAt(page.at)) / DAY));
  for (const { services, startedAt, resolvedAt, automatic, impact } of page.bulletins) {
    if (!services.some(({ id }) => id === service.id)) continue;
    for (const day of days.slice(indexOf(startedAt), indexOf(resolvedAt ?? page.at) + 1)) {
      day.incident = true;
      // The runs say how bad an outage that kogut found was.
      day.state = worstOf([day.state, automatic ? 'degraded' : impact]);
    }
  }
  const today = days.at(-1)!;
  if (isTrouble(service.state)) today.state = worstOf([today.state, service.state]);
  return days;
}
