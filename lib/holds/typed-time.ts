import { Temporal } from 'temporal-polyfill';

const WRITTEN =
  /^(\d{4}-\d\d-\d\d)(?:(?:t|\s+)(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?)\s*(z|utc|[+-]\d\d(?::?\d\d)?)?)?$/i;
const UNREADABLE = { problem: 'must be a date and a time, such as 2027-03-14 02:00' };

/** Reads `2027-03-14 02:00`, with or without an offset. A date alone stands for its `timeOfDay`. */
export function readTime(
  text: string,
  zone: string | null | undefined,
  timeOfDay = '00:00',
): number | { problem: string } {
  const [, date, time = timeOfDay, offset] = WRITTEN.exec(text.trim()) ?? [];
  if (!date) return UNREADABLE;
  const written = `${date}T${time.replace(/^\d:/, '0$&')}`;
  try {
    if (offset) return Temporal.Instant.from(written + offset.replace(/utc/i, 'Z')).epochMilliseconds;
    const wall = Temporal.PlainDateTime.from(written);
    if (!zone) return { problem: 'is a local time; add an offset to it, or timezone = "Europe/Copenhagen"' };
    const zoned = wall.toZonedDateTime(zone);
    const isSkipped = time !== timeOfDay && !zoned.toPlainDateTime().equals(wall);
    return isSkipped ? { problem: 'is a time that the clocks skip on that night' } : zoned.epochMilliseconds;
  } catch (error) {
    if (error instanceof RangeError) return UNREADABLE;
    throw error;
  }
}

/** What a date alone means as the end of repeats: that day's window is still among them. */
export const END_OF_DAY = '23:59:59';
