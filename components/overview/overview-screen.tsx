'use client';

import { marksOf } from '@/components/changes/marks';
import { RecentChanges } from '@/components/changes/recent-changes';
import { RangePicker } from '@/components/charts/range-picker';
import { RunChart } from '@/components/charts/run-chart';
import { AddCheckButton } from '@/components/check-form/add-check-button';
import { useRead } from '@/components/data/use-read';
import { useCan } from '@/components/data/viewer';
import { DraftsNotice } from '@/components/drafts/drafts-notice';
import { HoldNotices } from '@/components/holds/hold-notices';
import { usePastMaintenance } from '@/components/holds/use-holds';
import { HostsCard } from '@/components/hosts/fleet/hosts-card';
import { worstHosts } from '@/components/hosts/fleet/view';
import { useHostRead } from '@/components/hosts/use-host-read';
import { describeFleet, fleetVerdict } from '@/components/hosts/verdicts';
import { OpenIncidents } from '@/components/incidents/open-incidents';
import { PastIncidents } from '@/components/incidents/past-incidents';
import { HealthTable, rowOfService } from '@/components/services/health-table';
import { describeShareUp, overallVerdict, totalOf } from '@/components/services/verdicts';
import { Verdict } from '@/components/shell/verdict';
import { whileServing } from '@/components/slo/while-serving';
import { Card } from '@/components/ui/card';
import { Columns } from '@/components/ui/columns';
import { formatCount } from '@/components/ui/format-number';
import { TextLink } from '@/components/ui/text-link';
import { Warnings } from '@/components/watchdog/warnings';
import { listHosts } from '@/lib/hosts/contracts';
import { getOverview } from '@/lib/overview/contracts';
import type { RangeQuery } from '@/lib/platform/range';
import { ComingUp } from './coming-up';
import { FirstSteps } from './first-steps';

export function OverviewScreen({ range }: { range: RangeQuery }) {
  const overview = useRead(getOverview, { query: range }, { refetchInterval: whileServing }).data;
  const { counts, services, incidents } = overview;
  const maintenance = usePastMaintenance(range);
  const canWrite = useCan('write');
  const total = totalOf(counts);
  const fleet = useHostRead(listHosts, worstHosts());
  if (total + fleet.total === 0) return <FirstSteps notice={<DraftsNotice />} />;
  // A service in trouble says more than the host under it.
  const isAboutHosts =
    total === 0 || (counts.down + counts.degraded === 0 && fleet.counts.down + fleet.counts.degraded > 0);
  return (
    <>
      <Verdict
        title={isAboutHosts ? fleetVerdict(fleet.counts, fleet.hosts) : overallVerdict(counts, services)}
        description={total > 0 ? describeShareUp(counts, 'service') : describeFleet(fleet.counts)}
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
      <DraftsNotice />
      {total > 0 && (
        <RunChart
          range={overview.range}
          stats={overview.stats}
          visitors={overview.visitors}
          requests={overview}
          hasRuns={!overview.requests || overview.stats.total.runs > 0}
          asked={range}
          incidents={incidents}
          maintenance={maintenance}
          marks={marksOf(overview.changes, { named: true })}
        />
      )}
      <Columns
        aside={
          <>
            {total > 0 && <HostsCard />}
            <PastIncidents incidents={incidents} range={range} />
            <RecentChanges changes={overview.changes} />
            <ComingUp expiring={overview.expiring} filling={overview.filling} />
          </>
        }
      >
        {total === 0 ? (
          <HostsCard />
        ) : (
          <Card
            title="Services"
            actions={
              total > services.length && <TextLink href="/services">All {formatCount(total)}</TextLink>
            }
          >
            <HealthTable label="services" rows={services.map(rowOfService)} range={range} />
          </Card>
        )}
      </Columns>
    </>
  );
}
