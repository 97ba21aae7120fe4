import type { ComponentProps } from 'react';
import { marksOf } from '@/components/changes/marks';
import { Lanes } from '@/components/charts/lanes';
import { useRead } from '@/components/data/use-read';
import { listChanges } from '@/lib/changes/contracts';
import { listIncidents } from '@/lib/incidents/contracts';
import type { RangeQuery } from '@/lib/platform/range';
import { overlayReads } from './traffic/selection';

type ChartProps = Omit<ComponentProps<typeof Lanes>, 'incidents' | 'marks'>;

function ServiceLanes({ service, range, ...chart }: ChartProps & { service: string; range: RangeQuery }) {
  const reads = overlayReads(service, range);
  const { changes } = useRead(listChanges, reads.changes).data;
  const { incidents } = useRead(listIncidents, reads.incidents).data;
  return <Lanes {...chart} incidents={incidents} marks={marksOf(changes)} />;
}

/** A site's chart, with the deploys and incidents of its service. The page calls `prefetchOverlays`. */
export function SiteLanes({
  service,
  range,
  ...chart
}: ChartProps & { service: string | null; range: RangeQuery }) {
  return service ? (
    <ServiceLanes {...chart} service={service} range={range} />
  ) : (
    <Lanes {...chart} incidents={[]} />
  );
}
