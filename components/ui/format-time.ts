import { zoneOffset } from '@/lib/platform/zone';

// Spelled here because Node and browsers word dates differently, which would break hydration.
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** The zone's own name, or UTC for anything that is not a zone. */
export function knownZone(timeZone = 'UTC'): string {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return 'UTC';
  }
}

/** What a clock and a calendar in the zone show at that moment. */
export function wallTime(at: number, zone: string) {
  const wall = new Date(at + zoneOffset(at, zone));
  const time = wall.toISOString().slice(-13, -5);
  const month = MONTHS[wall.getUTCMonth()] ?? '';
  return {
    year: wall.getUTCFullYear(),
    day: `${wall.getUTCDate()} ${month}`,
    minute: time.slice(0, 5),
    second: time,
  };
}

/** As short as it can be without misleading: `14:46` today, `2 Jan 14:46` this year, else with the year. */
export function formatMoment(
  at: number,
  now: number,
  zone: string,
  precision: 'minute' | 'second' = 'minute',
): string {
  const then = wallTime(at, zone);
  const today = wallTime(now, zone);
  if (then.year !== today.year) return `${then.day} ${then.year} ${then[precision]}`;
  return then.day === today.day ? then[precision] : `${then.day} ${then[precision]}`;
}

export function formatExact(at: number, zone: string): string {
  const { day, year, second } = wallTime(at, zone);
  return `${day} ${year}, ${second} (${zone})`;
}
