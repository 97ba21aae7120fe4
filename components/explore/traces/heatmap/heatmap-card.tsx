import { X } from 'lucide-react';
import { marksOf } from '@/components/changes/marks';
import { IncidentBands, Marks } from '@/components/charts/overlays';
import { useChangeQuery } from '@/components/data/use-change-query';
import { useRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { listChanges } from '@/lib/changes/contracts';
import { listIncidents } from '@/lib/incidents/contracts';
import { getTraceHeatmap } from '@/lib/traces/contracts';
import { NO_BAND, pollOf, readsOf, type Selection } from '../selection';
import { describeDurations } from '../wording';
import { Heatmap } from './heatmap';

export function HeatmapCard({ selection, p95Ms }: { selection: Selection; p95Ms: number }) {
  const changeQuery = useChangeQuery();
  const reads = readsOf(selection);
  const { data } = useRead(getTraceHeatmap, reads.heatmap, pollOf(selection.range));
  const { changes } = useRead(listChanges, reads.overlays).data;
  const { incidents } = useRead(listIncidents, reads.overlays).data;
  const { hasBand, bandTimes, durFrom, durTo, service } = selection;
  const actions = hasBand ? (
    <>
      {bandTimes && (
        <Button onClick={() => changeQuery({ ...NO_BAND, range: undefined, ...bandTimes })}>
          Zoom to this time
        </Button>
      )}
      <Button onClick={() => changeQuery(NO_BAND)}>
        <span className="sr-only">Clear the band:</span>
        Taking {describeDurations(durFrom, durTo)}
        <X className="text-muted" />
      </Button>
    </>
  ) : (
    <Button onClick={() => changeQuery({ ...NO_BAND, durFrom: Number(p95Ms.toPrecision(3)) })}>
      Explain the slowest 5%
    </Button>
  );
  return (
    <Card title="Latency" actions={actions}>
      <Heatmap
        data={data}
        selection={selection}
        overlays={(range) => (
          <>
            <IncidentBands range={range} incidents={incidents} />
            <Marks range={range} marks={marksOf(changes, { named: !service })} />
          </>
        )}
      />
    </Card>
  );
}
