import type { ListView } from '@/components/data/page-query';
import { useChangeQuery } from '@/components/data/use-change-query';
import { EmptyState } from '@/components/ui/empty-state';
import { formatCount } from '@/components/ui/format-number';
import { NumberedPager } from '@/components/ui/pager';
import { SearchField } from '@/components/ui/search-field';
import { Segmented } from '@/components/ui/segmented';
import { STATUSES } from '@/components/ui/status-mark';
import type { StatusCounts } from '@/lib/overview/contracts';
import type { Status } from '@/lib/platform/fields';
import type { RangeQuery } from '@/lib/platform/range';
import { HealthTable, type HealthRow } from './health-table';
import { totalOf } from './verdicts';

function filterOption<Value>(value: Value, word: string, count: number) {
  const label = (
    <>
      {word} <span className="font-normal tabular-nums">{formatCount(count)}</span>
    </>
  );
  return { value, label };
}

interface ListFiltersProps {
  plural: string;
  counts: StatusCounts;
  list: ListView;
  /** In place of the statuses' own words. */
  words?: Partial<Record<Status, string>>;
}

export function ListFilters({ plural, counts, list, words }: ListFiltersProps) {
  const changeQuery = useChangeQuery('replace');
  const present = (Object.keys(STATUSES) as Status[]).filter(
    (status) => counts[status] > 0 || status === list.status,
  );
  return (
    <div className="mb-4 flex flex-wrap justify-between gap-2">
      <SearchField
        label={`Search ${plural}`}
        value={list.search ?? ''}
        onChange={(search) => changeQuery({ search, page: undefined })}
      />
      <Segmented<Status | ''>
        label="Status"
        value={list.status ?? ''}
        options={[
          filterOption('' as const, 'All', totalOf(counts)),
          ...present.map((status) =>
            filterOption(status, words?.[status] ?? STATUSES[status].word, counts[status]),
          ),
        ]}
        onChange={(status) => changeQuery({ status, page: undefined })}
      />
    </div>
  );
}

interface HealthListProps {
  plural: 'services' | 'checks';
  rows: HealthRow[];
  /** How many match the filters. */
  total: number;
  counts: StatusCounts;
  list: ListView;
  range: RangeQuery;
  /** A list of up to this many is read at a glance, and gets no filters. */
  glanceable?: number;
}

/** A table that the server searches, filters and pages, by what the address says. */
export function HealthList({ plural, rows, total, counts, list, range, glanceable = 0 }: HealthListProps) {
  const changeQuery = useChangeQuery();
  return (
    <>
      {(totalOf(counts) > glanceable || list.search || list.status) && (
        <ListFilters plural={plural} counts={counts} list={list} />
      )}
      {rows.length > 0 ? (
        <HealthTable label={plural} rows={rows} range={range} />
      ) : (
        <EmptyState
          title={total > 0 ? 'The list ends before this page' : `No ${plural} match`}
          description="The search looks at names and targets."
        />
      )}
      <NumberedPager
        {...list}
        total={total}
        onPage={(page) => changeQuery({ page: page > 1 ? page : undefined })}
      />
    </>
  );
}
