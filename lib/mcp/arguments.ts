import { z } from 'zod';
import { now } from '@/lib/platform/clock';
import { HOUR, parseDuration } from '@/lib/platform/duration';
import { invalid } from '@/lib/platform/http/problem';
import { LONGEST_RANGE, type TimeRange } from '@/lib/platform/range';

/** Every tool takes it. Those that are given no id with a project in it also list it. */
export const projectArgument = { project_id: z.string().optional() };

const TIME_FORMS = 'must be now, now-15m, RFC 3339 such as 2027-01-02T15:04:05Z, or epoch milliseconds';
const rfc3339 = z.iso.datetime({ offset: true });

function readTime(typed: string, present: number): number | null {
  const text = typed.trim().toUpperCase();
  if (text === 'NOW') return present;
  const [, ago] = /^NOW\s*-(.+)$/.exec(text) ?? [];
  if (ago) {
    const length = parseDuration(ago);
    return length === null ? null : Math.max(0, present - length);
  }
  // Fewer digits are seconds or a year, which would silently mean 1970.
  if (/^\d{12,14}$/.test(text)) return Number(text);
  const stamp = text.replace(' ', 'T');
  return rfc3339.safeParse(stamp).success ? Date.parse(stamp) : null;
}

const time = z.preprocess(
  (given: string) => (typeof given === 'number' ? String(given) : given),
  z.string({ error: TIME_FORMS }).refine((text) => readTime(text, 0) !== null, TIME_FORMS),
);

export const windowArguments = {
  from: time.optional().describe('now-1h, RFC 3339 or epoch ms'),
  to: time.optional(),
};

/** Without `from`, the window is `length` long. */
export function windowOf(given: { from?: string; to?: string }, length = HOUR): TimeRange {
  const present = now();
  const to = readTime(given.to ?? 'now', present) ?? present;
  const from = (given.from === undefined ? null : readTime(given.from, present)) ?? to - length;
  if (from >= to) throw invalid('from', `must be before to, which is ${showTime(to)}; try now-1h`);
  if (to - from > LONGEST_RANGE) throw invalid('from', 'must be at most 400 days before to');
  return { from, to };
}

export const showTime = (ms: number) => new Date(ms).toISOString().replace('.000Z', 'Z');

export const windowOutput = { from: z.string(), to: z.string() };

export const showWindow = ({ from, to }: TimeRange) => ({ from: showTime(from), to: showTime(to) });

export const limitArgument = (byDefault: number, most: number) => z.int().min(1).max(most).default(byDefault);

const DURATION_FORMS = 'must be a duration with its unit, such as 500ms or 2s';

/** Text such as `500ms`, read as milliseconds. */
export const durationArgument = z
  .string({ error: DURATION_FORMS })
  .transform(parseDuration)
  .pipe(z.number({ error: DURATION_FORMS }));
