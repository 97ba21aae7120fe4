import { countOf, formatLatency, formatPercent } from '@/components/ui/format-number';
import type { EdgeFigures, MapNode } from '@/lib/health/map/contracts';
import { SECOND } from '@/lib/platform/duration';
import type { Category } from '@/lib/services/fields';

/** Spans send no live updates. */
export const REFRESH_MS = 15 * SECOND;

const CATEGORY_WORDS: Record<Category, string> = {
  application: 'Application',
  database: 'Database',
  queue: 'Queue',
  proxy: 'Proxy',
  monitoring: 'Monitoring',
  external: 'Outside host',
};

const twoDigits = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 2, notation: 'compact' });

/** `Database · postgres`. */
export function describeTraits({ category, types }: Pick<MapNode, 'category' | 'types'>): string {
  return [CATEGORY_WORDS[category], ...types].join(' · ');
}

/** In the shortest period that has a whole call. */
export function formatCallRate({ rps, estimated }: EdgeFigures): string {
  if (rps === null) return '–';
  const [seconds, unit] = rps >= 1 ? [1, 's'] : rps * 60 >= 1 ? [60, 'min'] : [3600, 'h'];
  return `${estimated ? '≈' : ''}${twoDigits.format(rps * seconds)}/${unit}`;
}

export function formatErrors({ errorRate }: EdgeFigures): string {
  if (errorRate === null) return '–';
  return errorRate > 0 && errorRate < 0.001 ? '<0.1%' : formatPercent(Math.round(errorRate * 1000) / 10);
}

export function toneOf({ errorRate }: EdgeFigures): 'down' | 'degraded' | null {
  if (errorRate === null || errorRate < 0.01) return null;
  return errorRate >= 0.1 ? 'down' : 'degraded';
}

export const TONE_TEXT = { down: 'font-medium text-down-ink', degraded: 'font-medium text-degraded-ink' };

/** What is known of an edge besides its calls. */
export function describeLink({ connections, rttMs, rps, sources }: EdgeFigures): string | null {
  if (connections === null) return rps === null && sources.includes('declared') ? 'declared' : null;
  return countOf(connections, 'connection') + (rttMs === null ? '' : ` · RTT ${formatLatency(rttMs)}`);
}
