import type { ObjectiveKind, Severity } from '@/lib/incidents/contracts';
import type { Service } from '@/lib/services/find';
import type { RequestTally } from '@/lib/traces/span';

const DEFAULT_PERCENT = 99;
const DEFAULT_WITHIN_MS = 500;

export interface Objective {
  kind: ObjectiveKind;
  percent: number;
  withinMs: number | null;
  /** Of its alert; null when it sets none. */
  severity: Severity | null;
}

export type Subject = Pick<Service, 'id' | 'name' | 'slo' | 'environment' | 'category'>;

export function objectivesOf({ slo, environment, category }: Omit<Subject, 'id' | 'name'>): Objective[] {
  if (category === 'external') return [];
  const { availability, latencyMs, latencyObjective, ignoreErrors, ignoreLatency } = slo ?? {};
  const alerting = (severity: Severity) => (environment === null ? severity : null);
  const succeed: Objective = {
    kind: 'availability',
    percent: availability ?? DEFAULT_PERCENT,
    withinMs: null,
    severity: alerting('critical'),
  };
  const beFast: Objective = {
    kind: 'latency',
    percent: latencyObjective ?? DEFAULT_PERCENT,
    withinMs: latencyMs ?? DEFAULT_WITHIN_MS,
    severity: alerting((latencyMs ?? latencyObjective) == null ? 'warning' : 'critical'),
  };
  return [...(ignoreErrors ? [] : [succeed]), ...(ignoreLatency ? [] : [beFast])];
}

export interface Count {
  total: number;
  bad: number;
}

export function countBad({ withinMs }: Objective, { count, errors, latency }: RequestTally): Count {
  return { total: count, bad: withinMs === null ? errors : latency.size - latency.countWithin(withinMs) };
}

export const percentOf = ({ total, bad }: Count) => (total === 0 ? null : (100 * bad) / total);

/** 1 spends exactly the budget. It is rounded, or a rate right on a threshold would fall on either side. */
export function burnOf({ percent }: Objective, count: Count): number | null {
  const badPercent = percentOf(count);
  return badPercent === null ? null : Math.round((badPercent / (100 - percent)) * 1e6) / 1e6;
}
