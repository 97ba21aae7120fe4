import { z } from 'zod';
import { DAY } from '@/lib/platform/duration';
import { line, word } from '@/lib/platform/fields';
import { isZone } from '@/lib/platform/zone';

export const HOLD_KINDS = ['silence', 'maintenance'] as const;
export const SCOPES = ['all', 'service', 'host'] as const;
export const REPEATS = ['daily', 'weekly', 'monthly'] as const;
export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;
export type HoldKind = (typeof HOLD_KINDS)[number];
export type HoldScope = (typeof SCOPES)[number];
export type Repeat = (typeof REPEATS)[number];
export type Weekday = (typeof WEEKDAYS)[number];

export const LONGEST_DAYS = 90;
/** Current ones, in a project. */
export const MOST_HOLDS = 1000;
const PERIOD_DAYS: Record<Repeat, number> = { daily: 1, weekly: 7, monthly: 28 };

const IN_MILLISECONDS = 'must be a time in milliseconds, between the years 2000 and 2200';
const time = z
  .int({ error: (issue) => (issue.input === undefined ? undefined : IN_MILLISECONDS) })
  .min(Date.UTC(2000, 0), IN_MILLISECONDS)
  .max(Date.UTC(2200, 0), IN_MILLISECONDS);

const FULL_WEEKDAY = /^(mon|tues|wednes|thurs|fri|satur|sun)day$/i;
const weekday = z.preprocess(
  (day: Weekday) => (typeof day === 'string' && FULL_WEEKDAY.test(day) ? day.slice(0, 3) : day),
  word(WEEKDAYS),
);

export const holdFields = z.strictObject({
  scope: word(SCOPES),
  name: line(253).nullish().describe('Of the service or the host; null for `all`'),
  starts: time.describe('Of the first window, in UTC milliseconds'),
  ends: time.describe('Of the first window, in UTC milliseconds'),
  reason: z.preprocess(
    (reason?: string | null) => (typeof reason === 'string' && reason.trim() === '' ? null : reason),
    line(500).nullish(),
  ),
  repeat: word(REPEATS).nullish(),
  weekdays: z
    .array(weekday)
    .min(1, 'must name at least one day')
    .max(7, 'must name at most seven days')
    .nullish()
    .describe('For `weekly`; by default the day of `starts`'),
  timezone: line(100)
    .refine(isZone, 'must be a time zone, such as Europe/Copenhagen')
    .nullish()
    .describe('Whose wall clock the repeats follow'),
  until: time.nullish().describe('No window starts after this'),
});
export type HoldInput = z.infer<typeof holdFields>;

export const holdInput = holdFields.superRefine((hold, context) => {
  const fault = (field: keyof HoldInput, message: string) =>
    context.addIssue({ code: 'custom', path: [field], message });
  const { scope, name, starts, ends, repeat, until } = hold;
  if (scope === 'all' && name) fault('name', 'must be left out when the scope is all');
  if (scope !== 'all' && !name) fault('name', `is required when the scope is ${scope}`);
  if (ends <= starts) fault('ends', 'must be after the start');
  else if (ends - starts > LONGEST_DAYS * DAY)
    fault('ends', `must be at most ${LONGEST_DAYS} days after the start`);
  else if (repeat && ends - starts > PERIOD_DAYS[repeat] * DAY)
    fault('ends', `must not reach into the next ${repeat} window`);
  if (repeat && !hold.timezone) fault('timezone', 'is required for a window that repeats');
  if (hold.weekdays && repeat !== 'weekly') fault('weekdays', 'is only for a window that repeats weekly');
  if (until && !repeat) fault('until', 'is only for a window that repeats');
  else if (until && until < starts) fault('until', 'must not be before the start');
});
