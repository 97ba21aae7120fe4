import { useState } from 'react';
import { useLazyRead } from '@/components/data/use-read';
import { Card } from '@/components/ui/card';
import { ErrorText } from '@/components/ui/error-text';
import { formatLatency } from '@/components/ui/format-number';
import { Pager } from '@/components/ui/pager';
import { StatusMark } from '@/components/ui/status-mark';
import { Time } from '@/components/ui/time';
import { getCheckHistory } from '@/lib/checks/contracts';
import { HISTORY_PAGE } from './detail';

export function History({ id }: { id: string }) {
  // The API pages only towards the past, so the way back is kept here.
  const [trail, setTrail] = useState<number[]>([]);
  const { data, error, isPlaceholderData } = useLazyRead(getCheckHistory, {
    params: { id },
    query: { limit: HISTORY_PAGE, before: trail.at(-1) },
  });
  const next = data?.next ?? null;
  function goOlder(before: number) {
    if (!isPlaceholderData) setTrail([...trail, before]);
  }
  return (
    <Card title="Failures and changes">
      {!data && <ErrorText error={error} />}
      {data?.items.length === 0 && (
        <p className="text-muted">No run has failed, and the state has not changed.</p>
      )}
      <ol className="last:-mb-2">
        {data?.items.map(({ ts, kind, status, title, detail, latencyMs }) => (
          <li key={`${ts} ${kind} ${title}`} className="flex gap-2.5 border-t py-2">
            <StatusMark status={status} className="h-5" />
            <p className="line-clamp-4 min-w-0 flex-1 wrap-anywhere">
              <span className={kind === 'change' ? 'font-medium' : undefined}>{title}</span>{' '}
              <span className="text-muted max-sm:block sm:ml-1">
                {[detail, latencyMs !== null && formatLatency(latencyMs)].filter(Boolean).join(' · ')}
              </span>
            </p>
            <span className="text-muted">
              <Time at={ts} precision="second" />
            </span>
          </li>
        ))}
      </ol>
      <Pager
        back={{ label: 'Newer', go: trail.length > 0 ? () => setTrail(trail.slice(0, -1)) : undefined }}
        forward={{ label: 'Older', go: next === null ? undefined : () => goOlder(next) }}
      />
    </Card>
  );
}
