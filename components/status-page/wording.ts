import type { Status } from '@/lib/platform/fields';
import type { Impact, PublicState } from '@/lib/status-page/bulletins/fields';

export const STATE_MARKS: Record<PublicState, Status> = {
  operational: 'up',
  unknown: 'unknown',
  maintenance: 'paused',
  degraded: 'degraded',
  outage: 'down',
};

export const IMPACT_WORDS: Record<Impact, string> = { outage: 'Outage', degraded: 'Degraded performance' };

export const choicesOf = (words: Record<string, string>) =>
  Object.entries(words).map(([value, label]) => ({ value, label }));
