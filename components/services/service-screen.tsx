'use client';

import { marksOf } from '@/components/changes/marks';
import { RecentChanges } from '@/components/changes/recent-changes';
import { RangePicker } from '@/components/charts/range-picker';
import { RunChart } from '@/components/charts/run-chart';
import { AddCheckButton } from '@/components/check-form/add-check-button';
import { Link, useNavigate } from '@/components/data/link';
import type { ListView } from '@/components/data/page-query';
import { checkPath, diagnosisPath } from '@/components/data/paths';
import { useRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { PinList } from '@/components/explore/pins/pin-list';
import { PinnedLanes } from '@/components/explore/pins/pinned-lanes';
import { BusiestEndpoints } from '@/components/explore/traces/busiest-endpoints';
import { HoldNotices } from '@/components/holds/hold-notices';
import { SilenceButton } from '@/components/holds/silence-button';
import { usePastMaintenance } from '@/components/holds/use-holds';
import { HostsCard } from '@/components/hosts/fleet/hosts-card';
import { OpenIncidents } from '@/components/incidents/open-incidents';
import { PastIncidents } from '@/components/incidents/past-incidents';
import { ServiceInspections } from '@/components/inspections/inspections';
import { NeighboursCard } from '@/components/map/neighbours-card';
import { EditServiceButton } from '@/components/service-form/edit-service-button';
import { Verdict } from '@/components/shell/verdict';
import { SloCard } from '@/components/slo/slo-card';
import { whileServing } from '@/components/slo/while-serving';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Columns } from '@/components/ui/columns';
import { DeleteButton } from '@/components/ui/delete-button';
import { EmptyState } from '@/components/ui/empty-state';
import { countOf } from '@/components/ui/format-number';
import { LockedNotice } from '@/components/ui/locked-notice';
import { deleteService, getService } from '@/lib/overview/contracts';
import type { RangeQuery } from '@/lib/platform/range';
import { listPins } from '@/lib/promql/pins/contracts';
import { HealthList } from './health-list';
import { ServiceFacts } from './service-facts';
import { describeService, verdictOf } from './verdicts';

function DeleteService({ name, checkCount }: { name: string; checkCount: number }) {
  const remove = useWrite(deleteService, { refresh: false });
  const navigate = useNavigate();
  return (
    <DeleteButton
      what="service"
      name={name}
      loss={
        checkCount > 0
          ? `This also deletes its ${countOf(checkCount, 'check')} and their history.`
          : 'It has no checks.'
      }
      onDelete={() => remove.mutateAsync({ params: { name } }).then(() => navigate('/services'))}
    />
  );
}

export function ServiceScreen({ name, range, list }: { name: string; range: RangeQuery; list: ListView }) {
  const service = useRead(
    getService,
    { params: { name }, query: { ...range, ...list } },
    { refetchInterval: whileServing },
  ).data;
  const { checks, total, counts, incidents, managed, checkCount } = service;
  const { pins } = useRead(listPins, { query: { service: name } }).data;
  const hasRuns = checkCount > 0 || Boolean(service.visitors);
  const maintenance = usePastMaintenance(range, name);
  const canWrite = useCan('write');
  const rows = checks.map((check) => ({
    ...check,
    href: checkPath(check.id),
    note: check.status === 'down' || check.status === 'degraded' ? check.lastDetail : check.target,
  }));
  return (
    <>
      <Verdict
        title={
          checkCount > 0 || service.status !== 'pending'
            ? verdictOf(service)
            : `${service.name} has no checks`
        }
        description={describeService(service)}
        actions={
          <>
            <RangePicker range={range} />
            <Button asChild>
              <Link href={diagnosisPath(name, range.range === '24h' ? { range: '1h' } : range)}>
                Investigate
              </Link>
            </Button>
            <SilenceButton service={name} />
            {canWrite && !managed && <EditServiceButton service={service} />}
            {canWrite && !managed && <DeleteService name={name} checkCount={checkCount} />}
            {canWrite && <AddCheckButton service={service.name} />}
          </>
        }
      />
      {managed && <LockedNotice what="service" />}
      <HoldNotices service={name} />
      <OpenIncidents incidents={incidents} />
      {(hasRuns || service.requests || pins.length > 0) && (
        <RunChart
          range={service.range}
          stats={service.stats}
          visitors={service.visitors}
          requests={{ ...service, service: name }}
          asked={range}
          incidents={incidents}
          maintenance={maintenance}
          marks={marksOf(service.changes)}
          hasRuns={hasRuns}
          below={
            pins.length > 0
              ? (at) => <PinnedLanes pins={pins} asked={range} range={service.range} at={at} />
              : undefined
          }
        />
      )}
      <Columns
        aside={
          <>
            <ServiceFacts service={service} />
            <HostsCard service={service.name} />
            <PinList pins={pins} range={range} />
            <RecentChanges changes={service.changes} service={service.name} />
            <PastIncidents incidents={incidents} range={range} service={service.name} />
          </>
        }
      >
        {service.requests && <SloCard service={name} objectives={service.objectives} range={range} />}
        <ServiceInspections name={name} />
        <BusiestEndpoints service={name} range={range} />
        <NeighboursCard service={service} range={range} />
        <Card title="Checks">
          {checkCount > 0 ? (
            <HealthList plural="checks" glanceable={8} {...{ rows, total, counts, list, range }} />
          ) : (
            <EmptyState
              title={
                service.requests
                  ? 'Nothing checks this service from outside'
                  : 'Nothing tells kogut how this service is doing'
              }
              description="A check needs only a URL."
            />
          )}
        </Card>
      </Columns>
    </>
  );
}
