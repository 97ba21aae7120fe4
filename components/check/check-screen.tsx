'use client';

import { marksOf } from '@/components/changes/marks';
import { RangePicker } from '@/components/charts/range-picker';
import { RunChart } from '@/components/charts/run-chart';
import { hostPath, servicePath } from '@/components/data/paths';
import { useLazyRead, useRead } from '@/components/data/use-read';
import { useCan } from '@/components/data/viewer';
import { HoldNotices } from '@/components/holds/hold-notices';
import { usePastMaintenance } from '@/components/holds/use-holds';
import { OpenIncidents } from '@/components/incidents/open-incidents';
import { verdictOf } from '@/components/services/verdicts';
import { Verdict } from '@/components/shell/verdict';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Columns } from '@/components/ui/columns';
import { Fact, Facts } from '@/components/ui/facts';
import { LockedNotice } from '@/components/ui/locked-notice';
import { StatusMark } from '@/components/ui/status-mark';
import { TextLink } from '@/components/ui/text-link';
import { Elapsed } from '@/components/ui/time';
import { listChanges, MOST_LISTED } from '@/lib/changes/contracts';
import { getCheckDetail, type CheckRow } from '@/lib/checks/contracts';
import { listIncidents } from '@/lib/incidents/contracts';
import { formatDuration, SECOND } from '@/lib/platform/duration';
import type { RangeQuery } from '@/lib/platform/range';
import { Beats } from './beats';
import { CheckActions } from './check-actions';
import type { CheckDetail } from './detail';
import { ExpiryCard } from './expiry-card';
import { FirstPing } from './first-ping';
import { HeartbeatCard } from './heartbeat-card';
import { History } from './history';
import { JobRuns } from './job-runs';
import { Timings } from './timings';
import { ValueChart } from './value-chart';

/** A run that changes nothing is not announced, so new beats are asked for. */
const BEAT_POLL_MS = 5 * SECOND;

/** Kinds whose runs have no phases to compare. */
const SINGLE_STEP = ['dns', 'ping', 'domain', 'command'];

function StatusBadge({ check: { status, statusSince } }: { check: CheckRow }) {
  return (
    <Badge tone={status === 'up' || status === 'degraded' || status === 'down' ? status : 'neutral'}>
      <StatusMark status={status} withWord /> · <Elapsed since={statusSince} />
    </Badge>
  );
}

function summaryOf({ status, kind, lastDetail, target }: CheckRow): string | null {
  if (status !== 'paused')
    return lastDetail === 'OK' && kind === 'heartbeat'
      ? 'Its last ping reported success.'
      : (lastDetail ?? target);
  return kind === 'heartbeat'
    ? 'It ignores pings and raises no alert.'
    : 'It does not run and raises no alert.';
}

function Definition({ detail: { check, service } }: { detail: CheckDetail }) {
  return (
    <Card title="About">
      <Facts>
        <Fact name="Service">
          <TextLink href={servicePath(service)}>{service}</TextLink>
        </Fact>
        <Fact name="Kind">{check.kind}</Fact>
        {check.target && <Fact name="Target">{check.target}</Fact>}
        {check.from && (
          <Fact name="Runs from">
            <TextLink href={hostPath(check.from)}>{check.from}</TextLink>
          </Fact>
        )}
        {check.everyMs && check.kind !== 'heartbeat' && (
          <Fact name="Runs every">{formatDuration(check.everyMs)}</Fact>
        )}
      </Facts>
    </Card>
  );
}

export function CheckScreen({ id, range }: { id: string; range: RangeQuery }) {
  const detail = useRead(
    getCheckDetail,
    { params: { id }, query: range },
    { refetchInterval: BEAT_POLL_MS },
  ).data;
  const { check, service, expiry } = detail;
  const incidents = useLazyRead(listIncidents, { query: { ...range, service } }).data?.incidents ?? [];
  const changes = useLazyRead(listChanges, { query: { ...range, service, limit: MOST_LISTED } }).data
    ?.changes;
  const maintenance = usePastMaintenance(range, service);
  const heartbeat = detail.heartbeat && { ...detail.heartbeat, everyMs: check.everyMs };
  const isDomain = check.kind === 'domain';
  const canWrite = useCan('write');
  return (
    <>
      <Verdict
        title={verdictOf(check)}
        badge={<StatusBadge check={check} />}
        description={summaryOf(check)}
        actions={canWrite && <CheckActions detail={detail} />}
      />
      {check.managed && <LockedNotice what="check" />}
      {check.hostDefined && <LockedNotice what="check" where={`the agent's file on ${check.from}`} />}
      <HoldNotices service={service} />
      <OpenIncidents incidents={incidents} />
      <Columns
        aside={
          <>
            {heartbeat && <HeartbeatCard heartbeat={heartbeat} />}
            <Definition detail={detail} />
            {!heartbeat && !SINGLE_STEP.includes(check.kind) && <Timings timings={detail.timings} />}
            {expiry && !isDomain && <ExpiryCard expiry={expiry} />}
          </>
        }
      >
        {heartbeat?.lastPingAt === null && <FirstPing heartbeat={heartbeat} />}
        {isDomain && (
          <>
            {expiry && <ExpiryCard expiry={expiry} />}
            <History key={id} id={id} />
          </>
        )}
        {!isDomain && (heartbeat?.lastPingAt !== null || detail.beats.length > 0) && (
          <>
            <Beats detail={detail} />
            {heartbeat && <JobRuns key={`runs of ${id}`} beats={detail.beats} />}
            {detail.series.value.length > 0 && (
              <ValueChart
                detail={detail}
                incidents={incidents}
                maintenance={maintenance}
                marks={marksOf(changes ?? [])}
              />
            )}
            <RunChart
              tall
              title="Over time"
              actions={<RangePicker range={range} />}
              range={detail.range}
              stats={detail.series}
              maintenance={maintenance}
              marks={marksOf(changes ?? [])}
              timed={heartbeat || check.hostDefined ? 'Duration' : undefined}
              limitMs={detail.responseTimeLimitMs}
              incidents={incidents}
            />
            <History key={id} id={id} />
          </>
        )}
      </Columns>
    </>
  );
}
