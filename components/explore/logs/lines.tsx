import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '@/components/data/call';
import { useChangeQuery } from '@/components/data/use-change-query';
import { useRead } from '@/components/data/use-read';
import { useViewer } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { Time } from '@/components/ui/time';
import { searchLogs, type LogFilter } from '@/lib/logs/contracts';
import type { AttributePair } from '@/lib/logs/input';
import { SECOND } from '@/lib/platform/duration';
import type { Output } from '@/lib/platform/operations/contract';
import { withPairs } from './filters';
import { LineList } from './line-list';
import { NoLines } from './no-lines';
import { readsOf, type Selection } from './selection';

type Page = Output<typeof searchLogs>;

export function useFilterBy({ attributes }: LogFilter): (pair: AttributePair) => void {
  const changeQuery = useChangeQuery();
  return (pair) => changeQuery({ attributes: withPairs(attributes, [pair]) });
}

const isEmpty = (page?: Page) => page?.entries.length === 0 && !page.nextCursor;

export function Lines({ selection }: { selection: Selection }) {
  const project = useViewer()?.project;
  const onFilter = useFilterBy(selection.filter);
  const { data: newest } = useRead(searchLogs, readsOf(selection).lines, {
    // Lines that are being read stay still; only an empty list waits for more.
    refetchInterval: ({ state }) => isEmpty(state.data) && 3 * SECOND,
  });
  const [paged, setPaged] = useState<Page | null>(null);
  const shown = paged ?? newest;
  const older = useMutation({
    mutationFn: (cursor: string) =>
      call(searchLogs, { query: { ...selection.filter, ...shown.range, cursor } }, { project }),
    onSuccess: (page) => setPaged({ ...page, entries: [...shown.entries, ...page.entries] }),
  });
  const { entries, nextCursor, searchedTo } = shown;
  if (isEmpty(shown)) return <NoLines selection={selection} />;
  return (
    <>
      <LineList entries={entries} onFilter={onFilter} />
      {nextCursor && (
        <div className="mt-3 flex flex-wrap items-center gap-3">
          <Button busy={older.isPending} onClick={() => older.mutate(nextCursor)}>
            Older lines
          </Button>
          <p className="text-muted">
            Searched back to <Time at={searchedTo} precision="second" />
          </p>
          <ErrorText error={older.error} />
        </div>
      )}
    </>
  );
}
