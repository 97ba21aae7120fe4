import type { Diagnosis } from '@/lib/incidents/cause';

export type Propagation = Diagnosis['propagation'];

/** In the order in which trouble spreads. */
export const ROLES = {
  culprit: { word: 'Likely cause', status: 'down', frame: 'border-down bg-down-soft' },
  affected: { word: 'Affected', status: 'degraded', frame: 'border-degraded bg-surface' },
  normal: { word: 'Not affected', status: 'up', frame: 'border-line-strong bg-surface' },
} as const;
