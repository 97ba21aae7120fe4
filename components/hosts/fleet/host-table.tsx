import { hostPath } from '@/components/data/paths';
import { countOf } from '@/components/ui/format-number';
import { ProjectBadge } from '@/components/ui/project-badge';
import { RowLink } from '@/components/ui/row-link';
import { SortHeading } from '@/components/ui/sort-heading';
import { StatusMark } from '@/components/ui/status-mark';
import { Table, Td, Th } from '@/components/ui/table';
import { Ago } from '@/components/ui/time';
import type { HostRow } from '@/lib/hosts/contracts';
import { formatCelsius, formatRate } from '../figures';
import { Meter } from '../meter';
import { HOST_WORDS, isReporting } from '../verdicts';
import type { FleetView } from './view';

const METERS = [
  ['cpu', 'CPU'],
  ['memory', 'Memory'],
  ['disk', 'Disk'],
] as const;
const METER_COLUMN = 'w-[19%] @3xl:w-[13%]';
const ONLY_WIDE = '@max-3xl:hidden';

function Name({ host }: { host: HostRow }) {
  const { project, name, status, trouble, os, containers } = host;
  const about = [os, containers > 0 && countOf(containers, 'container')].filter(Boolean).join(' · ');
  return (
    <Td>
      <div className="flex items-center gap-2">
        <StatusMark status={status} word={HOST_WORDS[status]} />
        <RowLink href={hostPath(name)} owner={project} name={name} />
        <ProjectBadge id={project} />
      </div>
      {status === 'degraded' && trouble ? (
        <p className="line-clamp-2 pl-4.5 text-xs text-degraded-ink wrap-anywhere">{trouble}</p>
      ) : (
        <p className="truncate pl-4.5 text-xs text-muted @max-lg:hidden">{about}</p>
      )}
    </Td>
  );
}

function Figures({ host }: { host: HostRow }) {
  if (!isReporting(host))
    return (
      <>
        <Td colSpan={METERS.length} className="text-muted">
          {host.lastSeenAt === null ? (
            'Waiting for its agent'
          ) : (
            <>
              Last heard <Ago at={host.lastSeenAt} />
            </>
          )}
        </Td>
        <Td colSpan={3} className={ONLY_WIDE} />
      </>
    );
  return (
    <>
      {METERS.map(([figure]) => (
        <Td key={figure}>
          <Meter percent={host[figure]} limit={host.limits[figure]} />
        </Td>
      ))}
      <Td numeric className={ONLY_WIDE}>
        {formatRate(host.received)}
      </Td>
      <Td numeric className={ONLY_WIDE}>
        {formatRate(host.sent)}
      </Td>
      <Td numeric className={ONLY_WIDE}>
        {formatCelsius(host.temperature)}
      </Td>
    </>
  );
}

type Sort = FleetView['sort'];

interface HostTableProps {
  hosts: HostRow[];
  sort?: Sort;
  /** Given no column when the reader goes back to worst first. */
  onSort?: (sort?: Sort) => void;
}

export function HostTable({ hosts, sort, onSort }: HostTableProps) {
  const heading = (column: Sort, title: string, className?: string) =>
    onSort ? (
      <SortHeading
        key={column}
        className={className}
        order={sort !== column ? undefined : column === 'name' ? 'asc' : 'desc'}
        onSort={() => onSort(sort === column ? undefined : column)}
      >
        {title}
      </SortHeading>
    ) : (
      <Th key={column} className={className}>
        {title}
      </Th>
    );
  const head = (
    <>
      {heading('name', 'Name')}
      {METERS.map(([figure, title]) => heading(figure, title, METER_COLUMN))}
      <Th numeric className={`w-26 ${ONLY_WIDE}`}>
        Received
      </Th>
      <Th numeric className={`w-26 ${ONLY_WIDE}`}>
        Sent
      </Th>
      <Th numeric className={`w-24 ${ONLY_WIDE}`}>
        Temperature
      </Th>
    </>
  );
  return (
    <div className="@container">
      <Table label="Hosts" head={head} fixed>
        {hosts.map((host) => (
          <tr key={`${host.project} ${host.name}`}>
            <Name host={host} />
            <Figures host={host} />
          </tr>
        ))}
      </Table>
    </div>
  );
}
