import { useState } from 'react';
import { withQuery, workloadPath } from '@/components/data/paths';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatCount } from '@/components/ui/format-number';
import { RowLink } from '@/components/ui/row-link';
import { SearchField } from '@/components/ui/search-field';
import { SortHeading } from '@/components/ui/sort-heading';
import { StatusMark, STATUSES } from '@/components/ui/status-mark';
import { Table, Td } from '@/components/ui/table';
import type { Workload } from '@/lib/hosts/frames/fields';
import type { RangeQuery } from '@/lib/platform/range';
import { formatBytes, formatUse } from '../figures';
import type { HostDetail } from '../host/detail';
import { isReporting } from '../verdicts';
import { KINDS, standingOf, type Kind } from './kinds';

const AT_A_GLANCE = 10;
const ONLY_WIDE = 'max-sm:hidden';

const rankOf = (workload: Workload) => Object.keys(STATUSES).indexOf(standingOf(workload).status);
const largestFirst = (figure: 'restarts' | 'cpu' | 'memory') => ({
  numeric: true,
  compare: (a: Workload, b: Workload) => (b[figure] ?? -1) - (a[figure] ?? -1),
});

const COLUMNS = [
  {
    title: 'Name',
    numeric: false,
    compare: (a: Workload, b: Workload) => a.name.localeCompare(b.name, 'en', { numeric: true }),
  },
  {
    title: 'State',
    numeric: false,
    className: `w-28 ${ONLY_WIDE}`,
    compare: (a: Workload, b: Workload) => rankOf(a) - rankOf(b),
  },
  { title: 'Restarts', className: `w-22 ${ONLY_WIDE}`, ...largestFirst('restarts') },
  { title: 'CPU', className: 'w-18', ...largestFirst('cpu') },
  { title: 'Memory', className: 'w-22', ...largestFirst('memory') },
] as const;
type Column = (typeof COLUMNS)[number];
const [BY_NAME, BY_STATE] = COLUMNS;

function Row({ workload, href, isCurrent }: { workload: Workload; href: string; isCurrent: boolean }) {
  const { name, image, restarts, cpu, memory } = workload;
  const { status, word } = standingOf(workload);
  return (
    <tr>
      <Td>
        <div className="flex items-center gap-2">
          <StatusMark status={status} word={word} faded={!isCurrent} />
          <RowLink href={href} name={name} />
        </div>
        <p className="truncate pl-4.5 text-xs text-muted">
          <span className="sm:hidden">
            {word}
            {image && ' · '}
          </span>
          {image}
        </p>
      </Td>
      <Td className={`truncate ${ONLY_WIDE}`}>{word}</Td>
      <Td numeric className={ONLY_WIDE}>
        {restarts === null ? '–' : formatCount(restarts)}
      </Td>
      <Td numeric>{formatUse(isCurrent ? cpu : null)}</Td>
      <Td numeric>{formatBytes(isCurrent ? memory : null)}</Td>
    </tr>
  );
}

export function WorkloadTable({ kind, host, range }: { kind: Kind; host: HostDetail; range: RangeQuery }) {
  const [search, setSearch] = useState('');
  const [sort, setSort] = useState<{ by: Column; reversed: boolean }>({ by: BY_STATE, reversed: false });
  const [showsAll, setShowsAll] = useState(false);
  const { list, title } = KINDS[kind];
  const all = host.sample?.[list] ?? [];
  if (all.length === 0) return null;

  const isCurrent = isReporting(host);
  const found = all
    .filter((each) =>
      `${each.name} ${each.image ?? ''} ${standingOf(each).word}`
        .toLowerCase()
        .includes(search.toLowerCase()),
    )
    .sort((a, b) => (sort.reversed ? -1 : 1) * sort.by.compare(a, b) || BY_NAME.compare(a, b));
  const head = COLUMNS.map((column) => (
    <SortHeading
      key={column.title}
      numeric={column.numeric}
      className={'className' in column ? column.className : undefined}
      order={column !== sort.by ? undefined : column.numeric === sort.reversed ? 'asc' : 'desc'}
      onSort={() => setSort({ by: column, reversed: column === sort.by && !sort.reversed })}
    >
      {column.title}
    </SortHeading>
  ));
  return (
    <Card
      title={title}
      description={isCurrent ? undefined : 'As last heard.'}
      actions={<SearchField label={`Search ${list}`} value={search} onChange={setSearch} />}
    >
      <Table label={title} head={head} fixed>
        {found.slice(0, showsAll ? undefined : AT_A_GLANCE).map((workload) => (
          <Row
            key={workload.name}
            {...{ workload, isCurrent }}
            href={withQuery(workloadPath(host.name, kind, workload.name), range)}
          />
        ))}
      </Table>
      {found.length === 0 && (
        <p role="status" className="border-t pt-3 text-muted">
          No {list} match.
        </p>
      )}
      {found.length > AT_A_GLANCE && (
        <Button size="sm" variant="ghost" className="w-full" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show all ${formatCount(found.length)}`}
        </Button>
      )}
    </Card>
  );
}
