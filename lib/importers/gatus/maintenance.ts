import { Temporal } from 'temporal-polyfill';
import { WEEKDAYS } from '@/lib/holds/input';
import { now } from '@/lib/platform/clock';
import { isZone } from '@/lib/platform/zone';
import { carry, type Draft, type DraftMaintenance } from '../draft';
import type { Value } from './value';

function weekdayOf(day: Value) {
  const name = day.text().toLowerCase();
  return WEEKDAYS.find((weekday) => name.startsWith(weekday)) ?? day.refuse('must be a day, such as Monday');
}

function fieldsOf(window: Value): DraftMaintenance['fields'] {
  const [start, zone, duration] = [window.get('start'), window.get('timezone'), window.get('duration')];
  const [, hour, minute] =
    /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(start.text()) ?? start.refuse('must be a start, such as 23:00');
  const timezone = zone.text() || 'UTC';
  if (!isZone(timezone)) zone.refuse('must be a time zone, such as Europe/Copenhagen');
  const lengthMs = duration.duration() ?? duration.refuse('needs a duration');
  const named = window.get('every').list().map(weekdayOf);
  const weekdays = WEEKDAYS.filter((weekday) => named.includes(weekday));

  // Before today, so that a window that is open now stays open, and on a day when the clocks do not skip its start.
  let day = Temporal.Instant.fromEpochMilliseconds(now()).toZonedDateTimeISO(timezone).toPlainDate();
  const plainTime = { hour: Number(hour), minute: Number(minute) };
  const startOn = () => day.toZonedDateTime({ timeZone: timezone, plainTime });
  const isListed = () => named.length === 0 || named.includes(WEEKDAYS[day.dayOfWeek - 1]!);
  do day = day.subtract({ days: 1 });
  while (!isListed() || !startOn().toPlainTime().equals(plainTime));
  const starts = startOn().epochMilliseconds;
  const repeats = named.length > 0 ? { repeat: 'weekly' as const, weekdays } : { repeat: 'daily' as const };
  return { starts, ends: starts + lengthMs, timezone, ...repeats };
}

/** Adds the windows that are enabled to the draft, and returns their keys. */
export function maintenanceAdder(draft: Draft): (windows: Value, coversAll?: boolean) => string[] {
  // An anchor's window is one value, however many endpoints use it.
  const added = new Map<Value, string[]>();
  const keys = new Set<string>();
  function add(window: Value, coversAll: boolean): string[] {
    const what = `maintenance (${window.at})`;
    return carry(draft.skipped, what, () => {
      if (window.get('enabled').flag() === false) return [];
      const fields = fieldsOf(window);
      const key = JSON.stringify([fields, coversAll]);
      if (!keys.has(key)) draft.maintenance.push({ key, what, coversAll, fields });
      keys.add(key);
      return [key];
    });
  }
  return (windows, coversAll = false) =>
    windows.list().flatMap((window) => {
      if (!added.has(window)) added.set(window, add(window, coversAll));
      return added.get(window)!;
    });
}
