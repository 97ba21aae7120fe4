import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { errorCode } from '@/lib/platform/errors';
import { invalid } from '@/lib/platform/http/problem';
import type { Input, Output } from '@/lib/platform/operations/contract';
import type { tailLogs } from '../contracts';
import { TAIL_KEPT_MS } from '../store/merge';
import { DEFAULT_LIMIT, entriesOf, newestFirst } from './entries';
import { mayBeOf, mayMatch } from './narrow';
import { readingLogs, scanBatches, takeLines, type Listed, type Match } from './scan';
import { selectionOf, type Selection } from './selection';

const MOST_BATCHES = 2000;
const MOST_READ = 200_000;
const ROUND = 4096;
const ANY_TIME = { from: 0, to: Infinity };
const INVALID_TEXT = '22P02';

const badCursor = () => invalid('cursor', 'must be the cursor of an earlier answer', 400);

// Ids commit out of order; "not visible to the last snapshot" misses nothing and repeats nothing.
async function arrivedSince(
  { $client: sql }: Database,
  selection: Selection,
  seen: string,
): Promise<Listed[]> {
  try {
    return await sql<Listed[]>`
      select id, max_ts as "maxTs", size from log_batches
      where arrival >= pg_snapshot_xmin(${seen}::pg_snapshot) and arrival < pg_snapshot_xmax(pg_current_snapshot())
        and not pg_visible_in_snapshot(arrival, ${seen}::pg_snapshot)
        and ${mayBeOf(sql, selection)} and ${mayMatch(sql, selection)}
      order by arrival desc, id desc limit ${MOST_BATCHES}`;
  } catch (error) {
    throw errorCode(error) === INVALID_TEXT ? badCursor() : error;
  }
}

export async function followLogs(
  projectIds: string[],
  query: Input<typeof tailLogs>['query'],
): Promise<Output<typeof tailLogs>> {
  const { limit = DEFAULT_LIMIT } = query;
  const [, seenAt, seen] = /^(\d{1,15})-([\d:,]+)$/.exec(query.cursor ?? '') ?? [];
  if (query.cursor !== undefined && !seen) throw badCursor();
  const selection = await selectionOf(projectIds, query);
  const at = now();
  return readingLogs(async (snapshot) => {
    const [{ current }] = await snapshot.$client<
      [{ current: string }]
    >`select pg_current_snapshot()::text as current`;
    const cursor = `${at}-${current}`;
    if (!seen) return { entries: [], cursor, skipped: false };

    const waiting = await arrivedSince(snapshot, selection, seen);
    const mayLack = waiting.length === MOST_BATCHES || at - Number(seenAt) >= TAIL_KEPT_MS;
    const matches: Match[] = [];
    for (let read = 0; waiting.length > 0 && matches.length <= limit && read < MOST_READ; read += ROUND)
      await scanBatches(snapshot, takeLines(waiting, ROUND), selection, ANY_TIME, (match) =>
        matches.push(match),
      );
    const entries = await entriesOf(snapshot, matches.sort(newestFirst).slice(0, limit), query.maxBodyLength);
    return { entries, cursor, skipped: mayLack || waiting.length > 0 || entries.length < matches.length };
  });
}
