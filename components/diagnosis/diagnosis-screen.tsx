'use client';

import { marksOf } from '@/components/changes/marks';
import { describeRange, RangePicker } from '@/components/charts/range-picker';
import { RunChart } from '@/components/charts/run-chart';
import { servicePath } from '@/components/data/paths';
import { useRead } from '@/components/data/use-read';
import { OpenIncidents } from '@/components/incidents/open-incidents';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { PageHeader } from '@/components/ui/page-header';
import { TextLink } from '@/components/ui/text-link';
import { diagnoseService } from '@/lib/diagnosis/contracts';
import type { Diagnosis } from '@/lib/incidents/cause';
import { getService } from '@/lib/overview/contracts';
import type { RangeQuery } from '@/lib/platform/range';
import { CauseCard } from './cause-card';
import { SpreadCard } from './spread-card';

function headingOf(name: string, { symptom, rootCause }: Diagnosis): string {
  if (rootCause !== null) return `What went wrong for ${name}`;
  return symptom ? `No clear cause for the trouble of ${name}` : `Nothing wrong was found with ${name}`;
}

export function DiagnosisScreen({ name, range }: { name: string; range: RangeQuery }) {
  const { data, error, isFetching, refetch } = useRead(diagnoseService, { params: { name }, query: range });
  const service = useRead(getService, { params: { name }, query: { ...range, limit: 1 } }).data;
  const hasRuns = service.checkCount > 0 || Boolean(service.visitors);
  return (
    <>
      <PageHeader
        title={headingOf(service.name, data)}
        description={
          <>
            {describeRange(range)} · <TextLink href={servicePath(name)}>{service.name}</TextLink> and what it
            depends on
          </>
        }
        actions={<RangePicker range={range} />}
      />
      <OpenIncidents incidents={service.incidents} />
      <CauseCard
        diagnosis={data}
        again={
          <>
            <ErrorText error={error} />
            <Button size="sm" busy={isFetching} onClick={() => void refetch()}>
              Diagnose again
            </Button>
          </>
        }
      />
      <SpreadCard propagation={data.propagation} />
      {(hasRuns || service.requests) && (
        <RunChart
          range={service.range}
          stats={service.stats}
          visitors={service.visitors}
          requests={{ ...service, service: name }}
          asked={range}
          incidents={service.incidents}
          marks={marksOf(service.changes)}
          hasRuns={hasRuns}
        />
      )}
    </>
  );
}
