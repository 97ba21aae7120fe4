import type { Status } from '@/lib/platform/fields';
import type { Impact, PublicState } from '@/lib/status-page/bulletins/fields';

export const STATE_MARKS: Record<PublicState, { status: Status; word: string }> = {
  operational: { status: 'up', word: 'Operational' },
  unknown: { status: 'unknown', word: 'No data' },
  maintenance: { status: 'paused', word: 'Maintenance' },
  degraded: { status: 'degraded', word: 'Degraded' },
  outage: { status: 'down', word: 'Outage' },
};

export const IMPACT_WORDS: Record<Impact, string> = { outage: 'Outage', degraded: 'Degraded performance' };

export const choicesOf = (words: Record<string, string>) =>
  Object.entries(words).map(([value, label]) => ({ value, label }));
