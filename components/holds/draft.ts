import { z } from 'zod';
import { describeFields, type Field } from '@/components/form/fields';
import { Unreadable } from '@/components/form/typed-text';
import type { Values } from '@/components/form/values';
import type { HoldRow } from '@/lib/holds/contracts';
import { HOLD_KINDS, holdFields, type HoldKind } from '@/lib/holds/input';
import { END_OF_DAY, readTime } from '@/lib/holds/typed-time';
import { wallTime } from '@/lib/holds/windows';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { floorTo } from '@/lib/platform/storage/align';
import { isZone } from '@/lib/platform/zone';
import { scopeOf, type Subject } from './subject';
import { KIND_WORDS } from './wording';

/** The form has the API's fields, but times as they are typed, and a length as another way to give them. */
const draftFields = holdFields.extend({
  kind: z.enum(HOLD_KINDS),
  when: z.enum(['now', 'planned']),
  durationMs: z.number(),
  starts: z.string(),
  ends: z.string(),
  until: z.string().nullish(),
});

const REASON_IS_PUBLIC = 'Public: the status page shows it when a public service is covered.';

const choices = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));
const typed = (time: number, zone: string) => wallTime(time, zone).toString({ smallestUnit: 'minute' });

/** Without any agent, a host is only a name that services list, and is typed. */
function hostPicker(hosts: string[], chosen: unknown): Partial<Field> {
  if (hosts.length === 0) return {};
  const names = new Set(typeof chosen === 'string' && chosen ? [...hosts, chosen] : hosts);
  return {
    control: 'choice',
    placeholder: 'Choose a host',
    choices: [...names].map((name) => ({ value: name, label: name })),
  };
}

export function fieldsFor(values: Values, readerZone: string, isNew: boolean, hosts: string[]): Field[] {
  const { kind, scope, when, repeat, timezone } = values;
  const time = { inputType: 'datetime-local', short: true } as const;
  const fields = describeFields(draftFields, {
    kind: {
      choices: HOLD_KINDS.map((value) => ({ value, label: KIND_WORDS[value].title })),
      description: KIND_WORDS[kind as HoldKind].effect,
      short: false,
    },
    scope: {
      title: 'Covers',
      choices: choices({ service: 'A service', host: 'A host and its services', all: 'Everything' }),
      short: scope !== 'all',
    },
    name: {
      title: scope === 'host' ? 'Host' : 'Service',
      description: '',
      prominent: true,
      short: true,
      ...(scope === 'host' && hostPicker(hosts, values.name)),
    },
    when: { choices: choices({ now: 'From now', planned: 'At a set time' }), short: when === 'now' },
    durationMs: { title: 'For', placeholder: '2h' },
    starts: {
      ...time,
      title: 'From',
      description: `In ${typeof timezone === 'string' ? timezone : readerZone}`,
    },
    ends: { ...time, title: 'To', description: repeat ? 'Of the first window' : '' },
    reason: {
      prominent: true,
      placeholder: 'Database upgrade',
      ...(kind === 'maintenance' && scope !== 'host' && { description: REASON_IS_PUBLIC }),
    },
    repeat: {
      placeholder: 'Never',
      choices: choices({ daily: 'Daily', weekly: 'Weekly', monthly: 'Monthly' }),
    },
    timezone: { title: 'Time zone', description: '', placeholder: readerZone, short: true },
    weekdays: { title: 'On', placeholder: 'sat, sun', description: 'By default, the day that it starts.' },
    until: { title: 'Last day', inputType: 'date', description: 'Empty for no end', short: true },
  });
  const isShown: Record<string, unknown> = {
    kind: isNew,
    when: isNew,
    name: scope !== 'all',
    durationMs: when === 'now',
    starts: when !== 'now',
    ends: when !== 'now',
    weekdays: repeat === 'weekly',
    until: repeat,
  };
  return fields.filter(({ name }) => !(name in isShown) || isShown[name]);
}

export function draftOf(hold: HoldRow, readerZone: string): Values {
  const timezone = hold.timezone ?? readerZone;
  const [starts, ends] = [typed(hold.starts, timezone), typed(hold.ends, timezone)];
  const until = hold.until && typed(hold.until, timezone).slice(0, 10);
  return { ...hold, when: 'planned', starts, ends, until };
}

export const newDraft = (subject: Subject): Values => ({
  kind: 'silence',
  ...(subject.host ? scopeOf(subject) : { scope: 'service', name: subject.service }),
  when: 'now',
  durationMs: 2 * HOUR,
});

interface Setting {
  readerZone: string;
  /** The hold that is being changed. */
  stored?: HoldRow;
  at: number;
}

function timesOf(values: Values, zone: string, { readerZone, stored, at }: Setting) {
  const before = stored && draftOf(stored, readerZone);
  function timeOf(key: 'starts' | 'ends' | 'until', timeOfDay?: string) {
    const text = values[key];
    if (typeof text !== 'string') return undefined;
    // The inputs have no seconds, which a time that was left alone keeps.
    if (stored && before?.[key] === text && (stored.timezone ?? readerZone) === zone) return stored[key];
    const time = readTime(text, zone, timeOfDay);
    return typeof time === 'number' ? time : new Unreadable(text, time.problem);
  }
  const until = values.repeat ? timeOf('until', END_OF_DAY) : null;
  if (values.when !== 'now') return { starts: timeOf('starts'), ends: timeOf('ends'), until };
  const starts = values.repeat ? floorTo(at, MINUTE) : at;
  const { durationMs } = values;
  return { starts, ends: typeof durationMs === 'number' ? starts + durationMs : durationMs, until };
}

/** The API's body for what the form holds at a time. */
export function bodyOf(values: Values, setting: Setting): Values {
  const { readerZone } = setting;
  const { scope, name, reason, repeat, weekdays } = values;
  const timezone = typeof values.timezone === 'string' ? values.timezone.trim() : readerZone;
  return {
    scope,
    name: scope === 'all' ? null : name,
    reason,
    repeat,
    weekdays: repeat === 'weekly' && Array.isArray(weekdays) && weekdays.length > 0 ? weekdays : null,
    timezone: repeat || values.timezone ? timezone : null,
    ...timesOf(values, isZone(timezone) ? timezone : readerZone, setting),
  };
}
