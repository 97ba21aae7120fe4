'use client';

import { marksOf } from '@/components/changes/marks';
import { RecentChanges } from '@/components/changes/recent-changes';
import { RangePicker } from '@/components/charts/range-picker';
import { RunChart } from '@/components/charts/run-chart';
import { AddCheckButton } from '@/components/check-form/add-check-button';
import { useRead } from '@/components/data/use-read';
import { useCan } from '@/components/data/viewer';
import { HoldNotices } from '@/components/holds/hold-notices';
import { usePastMaintenance } from '@/components/holds/use-holds';
import { OpenIncidents } from '@/components/incidents/open-incidents';
import { PastIncidents } from '@/components/incidents/past-incidents';
import { HealthTable, rowOfService } from '@/components/services/health-table';
import { describeShareUp, overallVerdict, totalOf } from '@/components/services/verdicts';
import { Verdict } from '@/components/shell/verdict';
import { Card } from '@/components/ui/card';
import { Columns } from '@/components/ui/columns';
import { formatCount } from '@/components/ui/format-number';
import { TextLink } from '@/components/ui/text-link';
import { Warnings } from '@/components/watchdog/warnings';
import { getOverview } from '@/lib/overview/contracts';
import type { RangeQuery } from '@/lib/platform/range';
import { ComingUp } from './coming-up';
import { FirstSteps } from './first-steps';

export function OverviewScreen({ range }: { range: RangeQuery }) {
  const overview = useRead(getOverview, { query: range }).data;
  const { counts, services, incidents } = overview;
  const maintenance = usePastMaintenance(range);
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
      <HoldNotices />
      <OpenIncidents incidents={incidents} />
      <Warnings />
      <RunChart
        range={overview.range}
        stats={overview.stats}
        visitors={overview.visitors}
        asked={range}
        incidents={incidents}
        maintenance={maintenance}
        marks={marksOf(overview.changes, { named: true })}
      />
      <Columns
        aside={
          <>
            <PastIncidents incidents={incidents} range={range} />
            <RecentChanges changes={overview.changes} />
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
