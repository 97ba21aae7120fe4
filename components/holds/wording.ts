import { wallTime } from '@/components/ui/format-time';
import type { HoldRow } from '@/lib/holds/contracts';
import { WEEKDAYS, type HoldKind } from '@/lib/holds/input';
import { zoneOffset } from '@/lib/platform/zone';

export const KIND_WORDS: Record<HoldKind, { title: string; noun: string; effect: string }> = {
  silence: { title: 'Silence', noun: 'silence', effect: 'No messages are sent.' },
  maintenance: {
    title: 'Maintenance',
    noun: 'maintenance window',
    effect: 'No messages are sent, and runs are left out of uptime.',
  },
};

const DAY_NAMES = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

export function subjectOf({ scope, name }: Pick<HoldRow, 'scope' | 'name'>): string {
  if (scope === 'all') return 'everything';
  return scope === 'host' ? `${name} and its services` : `${name}`;
}

export function describeOpen(hold: HoldRow): string {
  const state = hold.kind === 'silence' ? 'silenced' : 'in maintenance';
  if (hold.scope === 'all') return `Everything is ${state}`;
  return hold.scope === 'host' ? `${hold.name} and its services are ${state}` : `${hold.name} is ${state}`;
}

function daysOf({ repeat, weekdays }: HoldRow, first: Date): string {
  if (repeat === 'daily') return 'Every day';
  const date = first.getUTCDate();
  if (repeat === 'monthly') return `Day ${date} of every month${date > 28 ? ', or its last' : ''}`;
  const days = weekdays?.map((day) => WEEKDAYS.indexOf(day)) ?? [(first.getUTCDay() + 6) % 7];
  return `Every ${new Intl.ListFormat('en-GB').format(days.map((day) => DAY_NAMES[day]!))}`;
}

/** `Every Saturday, from 02:00`, naming the zone when it is not the reader's. */
export function describeRepeat(hold: HoldRow, readerZone: string): string | null {
  const { repeat, timezone, starts, until } = hold;
  if (!repeat || !timezone) return null;
  const days = daysOf(hold, new Date(starts + zoneOffset(starts, timezone)));
  const last = until && wallTime(until, timezone);
  return [
    `${days}, from ${wallTime(starts, timezone).minute}`,
    timezone !== readerZone && ` in ${timezone}`,
    last && `, until ${last.day} ${last.year}`,
  ]
    .filter(Boolean)
    .join('');
}
