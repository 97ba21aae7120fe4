'use client';

import { logsPath } from '@/components/data/paths';
import { useLazyRead } from '@/components/data/use-read';
import { ErrorText } from '@/components/ui/error-text';
import { TextLink } from '@/components/ui/text-link';
import { searchLogs } from '@/lib/logs/contracts';
import { HOUR } from '@/lib/platform/duration';
import { LineList } from './line-list';

/** The lines of a trace, or of one of its spans, oldest first. */
export function TraceLogs({ traceId, spanId }: { traceId: string; spanId?: string }) {
  const { data, error, isPlaceholderData } = useLazyRead(searchLogs, {
    query: { traceId, spanId, limit: 200 },
  });
  if (error) return <ErrorText error={error} />;
  if (!data || isPlaceholderData) return <p className="text-muted">Looking for lines…</p>;
  const [newest] = data.entries;
  if (!newest)
    return <p className="text-muted">No log line carries this {spanId ? 'span' : 'trace'}’s id.</p>;
  return (
    <>
      <LineList entries={data.entries.toReversed()} />
      <p className="mt-2">
        <TextLink href={logsPath({ traceId, spanId, from: newest.ts - HOUR, to: newest.ts + 1 })}>
          {data.nextCursor ? 'Earlier lines are in Logs' : 'Open in Logs'}
        </TextLink>
      </p>
    </>
  );
}
