import { Lock } from 'lucide-react';
import { describeRange } from '@/components/charts/range-picker';
import { Sparkline } from '@/components/charts/sparkline';
import { RunStrip } from '@/components/charts/strip';
import { servicePath } from '@/components/data/paths';
import { FailingBadges } from '@/components/inspections/failing-badges';
import { describeTraits } from '@/components/map/figures';
import { countOf, formatLatency, formatPercent } from '@/components/ui/format-number';
import { ProjectBadge } from '@/components/ui/project-badge';
import { RowLink } from '@/components/ui/row-link';
import { StatusMark } from '@/components/ui/status-mark';
import { Table, Td, Th } from '@/components/ui/table';
import { useNow } from '@/components/ui/reader-clock';
import type { RunStats } from '@/lib/checks/contracts';
import type { InspectedService } from '@/lib/health/inspections/contracts';
import type { ServiceRow } from '@/lib/overview/contracts';
import { describeDuration, HOUR } from '@/lib/platform/duration';
import type { Status } from '@/lib/platform/fields';
import type { RangeQuery } from '@/lib/platform/range';

export interface HealthRow {
  href: string;
  project: string;
  name: string;
  status: Status;
  managed: boolean;
  note?: string | null;
  /** Of a heartbeat's next ping, which is shown in place of a response time. */
  expectedAt?: number | null;
  failing?: InspectedService['failing'];
  stats: RunStats | null;
  /** Shown in place of the runs that it lacks. */
  served?: ServiceRow['served'];
}

function noteOn(service: ServiceRow): string | null {
  if (service.lastSeenAt !== null || service.types.length > 0) return describeTraits(service);
  return service.checkCount === 0 ? 'No checks' : null;
}

export function rowOfService(service: ServiceRow): HealthRow {
  return { ...service, href: servicePath(service.name), note: noteOn(service) };
}

function NextPing({ at }: { at: number }) {
  const left = at - useNow();
  const roughly = describeDuration(left < HOUR ? left : Math.round(left / HOUR) * HOUR);
  return (
    <span className="block text-xs whitespace-normal text-muted">
      {left < 0 ? 'ping is due' : `next in ${roughly}`}
    </span>
  );
}

function Row({ href, project, name, status, managed, note, expectedAt, failing, stats, served }: HealthRow) {
  return (
    <tr>
      <Td>
        <div className="flex items-center gap-2">
          <StatusMark status={status} />
          <RowLink href={href} owner={project} name={name} />
          <ProjectBadge id={project} />
          {managed && (
            <span role="img" aria-label="Defined in kogut.toml" title="Defined in kogut.toml">
              <Lock className="size-3 text-faint" />
            </span>
          )}
        </div>
        {note && <p className="line-clamp-2 pl-4.5 text-xs text-muted wrap-anywhere">{note}</p>}
        {failing && <FailingBadges failing={failing} />}
      </Td>
      <Td>
        {served ? (
          <p className="text-[13px] whitespace-normal text-muted">
            {countOf(served.requests, 'request')},{' '}
            {served.failedPercent ? formatPercent(served.failedPercent) : 'none'} failed
          </p>
        ) : (
          stats && <RunStrip stats={stats} />
        )}
      </Td>
      <Td numeric>{formatPercent(stats?.total.uptime ?? null)}</Td>
      <Td numeric className="@max-lg:hidden">
        {expectedAt ? (
          <NextPing at={expectedAt} />
        ) : (
          <div className="flex items-center justify-end gap-3">
            {formatLatency(served?.p95 ?? stats?.total.p95 ?? null)}
            <span className="@max-2xl:hidden">{stats && <Sparkline values={stats.p95} />}</span>
          </div>
        )}
      </Td>
    </tr>
  );
}

/** Services or checks, each with its record over the range. */
export function HealthTable({ label, rows, range }: { label: string; rows: HealthRow[]; range: RangeQuery }) {
  const head = (
    <>
      <Th>Name</Th>
      <Th className="w-[31%] whitespace-nowrap @lg:w-[34%] @4xl:w-[38%]">{describeRange(range)}</Th>
      <Th numeric className="w-18 @lg:w-22">
        Uptime
      </Th>
      <Th numeric className="w-20 @max-lg:hidden @2xl:w-41">
        <span className="@2xl:pr-21">p95</span>
      </Th>
    </>
  );
  return (
    <div className="@container">
      <Table fixed label={label} head={head}>
        {rows.map((row) => (
          <Row key={row.project + row.href} {...row} />
        ))}
      </Table>
    </div>
  );
}
