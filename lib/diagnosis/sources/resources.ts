import { readServiceSeries } from '@/lib/health/inspections/evidence/series';
import { linesOfSignal, SIGNAL_NAMES, type Signal } from '@/lib/health/inspections/evidence/signals';
import type { Line } from '@/lib/health/inspections/lines';
import { MINUTE } from '@/lib/platform/duration';
import type { Scope } from '../scope';

/** Metrics are sparser than requests, so their baseline reaches further back. */
const HISTORY_MS = 30 * MINUTE;

/** A line for each instance. Signals that a service does not send are absent. */
export type ServiceResources = Partial<Record<Signal, Line[]>>;
/** By service id. */
export type Resources = Map<string, ServiceResources>;

export async function readResources(
  { projectId, examined, candidates }: Pick<Scope, 'projectId' | 'examined' | 'candidates'>,
  onSourceUnread?: () => void,
): Promise<Resources> {
  if (candidates.size === 0) return new Map();
  const range = { from: examined.from - HISTORY_MS, to: examined.to + 1 };
  const { byService, isWhole } = await readServiceSeries(projectId, [...candidates.values()], range, range);
  if (!isWhole) onSourceUnread?.();
  return new Map(
    Array.from(byService, ([id, series]) => {
      const signals = SIGNAL_NAMES.map((signal) => [signal, linesOfSignal(series, signal)] as const);
      return [id, Object.fromEntries(signals.filter(([, lines]) => lines.length > 0))];
    }),
  );
}
