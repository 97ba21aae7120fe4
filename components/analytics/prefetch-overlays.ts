import { prefetch } from '@/components/data/prefetch';
import { listChanges } from '@/lib/changes/contracts';
import { listIncidents } from '@/lib/incidents/contracts';
import type { RangeQuery } from '@/lib/platform/range';
import { overlayReads } from './traffic/selection';

export function prefetchOverlays(service: string | null, range: RangeQuery) {
  if (service === null) return [];
  const { changes, incidents } = overlayReads(service, range);
  return [prefetch(listChanges, changes), prefetch(listIncidents, incidents)];
}
