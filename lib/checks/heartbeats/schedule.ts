import { HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import { nextCronTime, parseCron, type CronLine } from './cron';

export type Schedule = { everyMs: number } | { cron: string; timezone: string };

/** A job's clock may be a little ahead of kogut's. */
const EARLY_MS = 30 * SECOND;
const MOST_PARSED = 20_000;

const parsed = new Map<string, CronLine>();

function lineOf(cron: string): CronLine {
  if (parsed.size > MOST_PARSED) parsed.clear();
  if (!parsed.has(cron)) parsed.set(cron, parseCron(cron));
  return parsed.get(cron)!;
}

export function scheduleOf(fields: {
  everyMs?: number | null;
  cron?: string | null;
  timezone?: string | null;
}): Schedule {
  return fields.cron
    ? { cron: fields.cron, timezone: fields.timezone ?? 'UTC' }
    : { everyMs: fields.everyMs! };
}

/** When a ping is expected, given one at `ts`. */
export function expectedAfterPing(schedule: Schedule, ts: number): number {
  return expectedAfter(schedule, ts, 'cron' in schedule ? ts + EARLY_MS : ts);
}

/** The first expected time later than `after`. An interval keeps in step with `anchor`. */
export function expectedAfter(schedule: Schedule, anchor: number, after: number): number {
  if ('cron' in schedule) return nextCronTime(lineOf(schedule.cron), schedule.timezone, after);
  return anchor + (Math.floor((after - anchor) / schedule.everyMs) + 1) * schedule.everyMs;
}

/** For a cron expression, the gap between two of its runs. */
export function periodOf(schedule: Schedule): number {
  if ('everyMs' in schedule) return schedule.everyMs;
  const line = lineOf(schedule.cron);
  const first = line.nextOnWall(-1);
  return line.nextOnWall(first) - first;
}

/** A tenth of the period in whole minutes, from one minute to one hour. */
export function defaultGraceMs(schedule: Schedule): number {
  return Math.min(HOUR, Math.max(1, Math.round(periodOf(schedule) / 10 / MINUTE)) * MINUTE);
}
