import { tracesPath } from '@/components/data/paths';
import type { ObjectiveKind } from '@/lib/incidents/contracts';
import type { RangeQuery } from '@/lib/platform/range';

/** The traces of the requests that miss an objective. */
export function badTracesPath(
  service: string,
  kind: ObjectiveKind,
  range: RangeQuery,
  withinMs?: number | null,
): string {
  const filter = kind === 'availability' ? { failed: 'true' } : { durFrom: withinMs ?? undefined };
  return tracesPath({ service, ...range, ...filter });
}
