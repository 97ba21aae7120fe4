'use client';

import { RangePicker } from '@/components/charts/range-picker';
import { RunChart } from '@/components/charts/run-chart';
import { servicePath } from '@/components/data/paths';
import { useLazyRead, useRead } from '@/components/data/use-read';
import { useCan } from '@/components/data/viewer';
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
import { getCheckDetail, type CheckRow } from '@/lib/checks/contracts';
import { listIncidents } from '@/lib/incidents/contracts';
import { formatDuration, SECOND } from '@/lib/platform/duration';
import type { RangeQuery } from '@/lib/platform/range';
import { Beats } from './beats';
import { CheckActions } from './check-actions';
import type { CheckDetail } from './detail';
import { ExpiryCard } from './expiry-card';
import { History } from './history';
import { Timings } from './timings';

/** A run that changes nothing is not announced, so new beats are asked for. */
const BEAT_POLL_MS = 5 * SECOND;

function StatusBadge({ check: { status, statusSince } }: { check: CheckRow }) {
  return (
    <Badge tone={status === 'up' || status === 'degraded' || status === 'down' ? status : 'neutral'}>
      <StatusMark status={status} withWord /> · <Elapsed since={statusSince} />
    </Badge>
  );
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
        {check.everyMs && <Fact name="Runs every">{formatDuration(check.everyMs)}</Fact>}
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
  const canWrite = useCan('write');
  return (
    <>
      <Verdict
        title={verdictOf(check)}
        badge={<StatusBadge check={check} />}
        description={
          check.status === 'paused'
            ? 'It does not run and raises no alert.'
            : (check.lastDetail ?? check.target)
        }
        actions={canWrite && <CheckActions detail={detail} />}
      />
      {check.managed && <LockedNotice what="check" />}
      <OpenIncidents incidents={incidents} />
      <Columns
        aside={
          <>
            <Definition detail={detail} />
            <Timings timings={detail.timings} />
            {expiry && <ExpiryCard expiry={expiry} />}
          </>
        }
      >
        <Beats detail={detail} />
        <RunChart
          tall
          title="Over time"
          actions={<RangePicker range={range} />}
          range={detail.range}
          stats={detail.series}
          limitMs={detail.responseTimeLimitMs}
          incidents={incidents}
        />
        <History key={id} id={id} />
      </Columns>
    </>
  );
}
