import { describeDuration, MINUTE, SECOND } from '@/lib/platform/duration';

const monthName = new Intl.DateTimeFormat('en-US', { month: 'long', year: 'numeric', timeZone: 'UTC' });
const points = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 2 });

export const nameOfMonth = (month: string) => monthName.format(new Date(month));

export const describePoints = (difference: number) => `${points.format(difference)} pt`;

/** Keeps the seconds of short times, where they are much of the figure. */
export function describeMean(ms: number): string {
  if (ms > 0 && ms < SECOND) return `${ms} ms`;
  const hasSeconds = ms > MINUTE && ms < 10 * MINUTE && ms % MINUTE >= SECOND;
  return hasSeconds ? `${describeDuration(ms)} ${describeDuration(ms % MINUTE)}` : describeDuration(ms);
}

export const HOW_COUNTED =
  'Months are cut in UTC, and maintenance is left out. Times are means over critical incidents, and changes are against the month before.';
