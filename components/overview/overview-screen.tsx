'use client';

import { RangePicker } from '@/components/charts/range-picker';
import { RunChart } from '@/components/charts/run-chart';
import { AddCheckButton } from '@/components/check-form/add-check-button';
import { useRead } from '@/components/data/use-read';
import { useCan } from '@/components/data/viewer';
import { OpenIncidents } from '@/components/incidents/open-incidents';
import { PastIncidents } from '@/components/incidents/past-incidents';
import { HealthTable, rowOfService } from '@/components/services/health-table';
import { describeShareUp, overallVerdict, totalOf } from '@/components/services/verdicts';
import { AddChannelButton } from '@/components/settings/add-channel-button';
import { Verdict } from '@/components/shell/verdict';
import { Card } from '@/components/ui/card';
import { Columns } from '@/components/ui/columns';
import { formatCount } from '@/components/ui/format-number';
import { Notice } from '@/components/ui/notice';
import { TextLink } from '@/components/ui/text-link';
import { getOverview } from '@/lib/overview/contracts';
import type { RangeQuery } from '@/lib/platform/range';
import { ComingUp } from './coming-up';
import { FirstSteps } from './first-steps';

export function OverviewScreen({ range }: { range: RangeQuery }) {
  const overview = useRead(getOverview, { query: range }).data;
  const { counts, services, incidents } = overview;
  const canWrite = useCan('write');
  const total = totalOf(counts);
  if (total === 0) return <FirstSteps />;
  return (
    <>
      <Verdict
        title={overallVerdict(counts, services)}
        description={describeShareUp(counts, 'service')}
        actions={
          <>
            <RangePicker range={range} />
            {canWrite && <AddCheckButton />}
          </>
        }
      />
      <OpenIncidents incidents={incidents} />
      {overview.channels === 0 && (
        <Notice
          tone="degraded"
          title="Nobody would be told about an incident"
          actions={canWrite && <AddChannelButton />}
        >
          This project has no channel to send messages to.
        </Notice>
      )}
      <RunChart range={overview.range} stats={overview.stats} incidents={incidents} />
      <Columns
        aside={
          <>
            <PastIncidents incidents={incidents} range={range} />
            <ComingUp expiring={overview.expiring} />
          </>
        }
      >
        <Card
          title="Services"
          actions={total > services.length && <TextLink href="/services">All {formatCount(total)}</TextLink>}
        >
          <HealthTable label="services" rows={services.map(rowOfService)} range={range} />
        </Card>
      </Columns>
    </>
  );
}
