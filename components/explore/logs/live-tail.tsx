import { useQuery } from '@tanstack/react-query';
import { useEffect, useId, useRef, useState } from 'react';
import { call } from '@/components/data/call';
import { readKey } from '@/components/data/read-key';
import { useRead } from '@/components/data/use-read';
import { useViewer } from '@/components/data/viewer';
import { ErrorText } from '@/components/ui/error-text';
import { searchLogs, tailLogs, type LogEntry } from '@/lib/logs/contracts';
import { SECOND } from '@/lib/platform/duration';
import { LineList } from './line-list';
import { useFilterBy } from './lines';
import { readsOf, type Selection } from './selection';

const MOST_SHOWN = 300;

interface Tail {
  cursor: string;
  entries: LogEntry[];
  skipped: boolean;
}

/** Whether the reader has scrolled the element's top out of view. */
function useScrolledPast() {
  const element = useRef<HTMLDivElement>(null);
  const [isPast, setPast] = useState(false);
  useEffect(() => {
    const look = () => setPast((element.current?.getBoundingClientRect().top ?? 0) < 0);
    addEventListener('scroll', look, { passive: true });
    return () => removeEventListener('scroll', look);
  }, []);
  return [element, isPast] as const;
}

export function LiveTail({ selection }: { selection: Selection }) {
  const { filter } = selection;
  const project = useViewer()?.project;
  const input = readsOf(selection).lines;
  const first = useRead(searchLogs, input, { refetchInterval: false }).data;
  const [list, isScrolled] = useScrolledPast();
  const [isReading, setReading] = useState(false);
  const isPaused = isScrolled || isReading;
  const { data, error } = useQuery({
    queryKey: [...readKey(tailLogs, { query: filter }, project), useId()],
    async queryFn({ client, queryKey }): Promise<Tail> {
      const before = client.getQueryData<Tail>(queryKey);
      const tail = await call(tailLogs, { query: { ...filter, cursor: before?.cursor } }, { project });
      // Searching after the first cursor leaves no gap before it.
      const { entries } = before ?? (await call(searchLogs, input, { project }));
      const byId = new Map([...tail.entries, ...entries].map((entry) => [entry.id, entry]));
      return { ...tail, entries: [...byId.values()].slice(0, MOST_SHOWN) };
    },
    enabled: !isPaused,
    refetchInterval: SECOND,
    staleTime: 0,
    gcTime: 0,
  });
  const { entries } = data ?? first;
  const following = data?.skipped ? 'Following; lines come too fast to show them all' : 'Following new lines';

  function noticeOpenLines() {
    requestAnimationFrame(() => setReading(Boolean(list.current?.querySelector('[aria-expanded=true]'))));
  }

  return (
    <div ref={list} onClickCapture={noticeOpenLines}>
      <p role="status" className="sticky top-0 z-1 border-b bg-surface py-2 text-muted">
        {isPaused ? `Paused; ${isReading ? 'close the line' : 'scroll back up'} to follow again` : following}
      </p>
      <ErrorText error={error} />
      <LineList entries={entries} onFilter={useFilterBy(filter)} />
    </div>
  );
}
