import { useState } from 'react';
import { useLazyRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { formatCount } from '@/components/ui/format-number';
import { SearchField } from '@/components/ui/search-field';
import { FILTER_OF, getAnalyticsList, type List, type ListName } from '@/lib/analytics/traffic/contracts';
import { labelOf, LISTS, withDirect } from './lists';
import { RankedRows } from './ranked-rows';
import type { Selection } from './selection';

const FIRST_ROWS = 100;
const MOST_ROWS = 1000;

interface FullListProps {
  list: ListName;
  /** Shown until the rest arrives. */
  top: List;
  selection: Selection;
  onChoose: (name: string) => void;
}

function countriesMatching({ rows }: List, search: string): List {
  const found = rows.filter(({ name }) =>
    `${name} ${labelOf('countries', name)}`.toLowerCase().includes(search.toLowerCase()),
  );
  return { rows: found, total: found.length };
}

export function FullList({ list, top, selection, onChoose }: FullListProps) {
  const [search, setSearch] = useState('');
  const [limit, setLimit] = useState(FIRST_ROWS);
  // The API knows countries only by their codes.
  const searchedHere = list === 'countries';
  const { data, error } = useLazyRead(getAnalyticsList, {
    params: { list },
    query: { ...selection, ...(searchedHere ? { limit: MOST_ROWS } : { limit, search }) },
  });
  const { rows, total } = searchedHere ? countriesMatching(data ?? top, search) : withDirect(data ?? top);
  return (
    <div className="flex flex-col gap-3">
      <div className="flex items-center justify-between gap-4">
        <SearchField label={`Search ${LISTS[list].many.toLowerCase()}`} value={search} onChange={setSearch} />
        <p role="status" className="text-muted tabular-nums">
          {total === 0 ? 'Nothing matches' : `${formatCount(rows.length)} of ${formatCount(total)}`}
        </p>
      </div>
      <ErrorText error={error} />
      {total > 0 && (
        <RankedRows list={list} rows={rows} chosen={selection[FILTER_OF[list]]} onChoose={onChoose} />
      )}
      {data && rows.length < total && limit < MOST_ROWS && (
        <Button onClick={() => setLimit(MOST_ROWS)}>Show more</Button>
      )}
      {rows.length >= MOST_ROWS && total > rows.length && (
        <p className="text-muted">Search for the rest, or take them all as CSV.</p>
      )}
    </div>
  );
}
