import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { HOUR } from '@/lib/platform/duration';
import { invalid } from '@/lib/platform/http/problem';
import type { Input, Output } from '@/lib/platform/operations/contract';
import { resolveRange, type RangeQuery, type TimeRange } from '@/lib/platform/range';
import type { LogFilter, searchLogs } from '../contracts';
import { logsKeptFrom } from '../store/retention';
import { DEFAULT_LIMIT, entriesOf, newestFirst, type Position } from './entries';
import { mayBeOf, mayMatch, overlaps } from './narrow';
import { readingLogs, scanBatches, takeLines, type Listed, type Match } from './scan';
import { selectionOf, type Selection } from './selection';

/** A page ends early once this many lines were read, so that no answer takes long. */
const MOST_READ = 1_000_000;
const FIRST_ROUND = 1024;
const LARGEST_ROUND = 32_768;
const LINES_PER_LISTED = 64;

/** The next page holds what is older than its cursor. */
function readCursor(cursor: string): Position {
  const [, ts, serial] = /^(\d{1,15})-(\d{1,16})$/.exec(cursor) ?? [];
  if (!serial) throw invalid('cursor', 'must be the nextCursor of an earlier answer', 400);
  return { ts: Number(ts), serial: Number(serial) };
}

/** A trace's lines are found wherever they lie, unless a range is given. */
export async function rangeOf(query: RangeQuery & LogFilter): Promise<TimeRange> {
  const isOpen = query.traceId && (query.range ?? query.from ?? query.to) === undefined;
  return isOpen ? { from: await logsKeptFrom(), to: now() + HOUR } : resolveRange(query, '1h', now());
}

function listAfter(
  { $client: sql }: Database,
  selection: Selection,
  range: TimeRange,
  most: number,
  last?: Listed,
) {
  // The planner would rather walk the order of time than sort what the index of traces gives.
  const time = selection.traceId ? sql`max_ts + 0` : sql`max_ts`;
  return sql<Listed[]>`
    select id, max_ts as "maxTs", size from log_batches
    where ${mayBeOf(sql, selection)} and ${overlaps(sql, range)}
      ${last ? sql`and max_ts <= ${last.maxTs} and (max_ts, id) < (${last.maxTs}, ${last.id})` : sql``}
      and ${mayMatch(sql, selection)}
    order by ${time} desc, id desc limit ${most}`;
}

/** Reads batches from the newest, until no other can hold a line of the page. `stop` is where it gave up. */
async function newestMatches(
  snapshot: Database,
  selection: Selection,
  from: number,
  after: Position,
  wanted: number,
) {
  const range = { from, to: after.ts + Math.sign(after.serial) };
  let matches: Match[] = [];
  let waiting: Listed[] = [];
  let last: Listed | undefined;
  let isListed = false;
  for (let round = FIRST_ROUND, read = 0; ; round = Math.min(2 * round, LARGEST_ROUND)) {
    if (waiting.length === 0 && !isListed) {
      const most = round / LINES_PER_LISTED;
      waiting = [...(await listAfter(snapshot, selection, range, most, last))];
      last = waiting.at(-1);
      isListed = waiting.length < most;
    }
    const [next] = waiting;
    if (!next || next.maxTs < (matches[wanted - 1]?.ts ?? -1)) return { matches };
    if (read >= MOST_READ && next.maxTs + 1 < range.to) {
      const stop = { ts: next.maxTs + 1, serial: 0 };
      return { matches: matches.filter(({ ts }) => ts >= stop.ts), stop };
    }
    const batches = takeLines(waiting, round);
    for (const { size } of batches) read += size;
    await scanBatches(snapshot, batches, selection, range, (match) => {
      if (newestFirst(after, match) < 0) matches.push(match);
    });
    matches = matches.sort(newestFirst).slice(0, wanted);
  }
}

export async function findLogs(
  projectIds: string[],
  query: Input<typeof searchLogs>['query'],
): Promise<Output<typeof searchLogs>> {
  const { limit = DEFAULT_LIMIT, cursor } = query;
  const range = await rangeOf(query);
  const end = { ts: range.to + 1, serial: 0 };
  const given = cursor === undefined ? end : readCursor(cursor);
  const after = given.ts < end.ts ? given : end;
  const selection = await selectionOf(projectIds, query);
  return readingLogs(async (snapshot) => {
    const { matches, stop } = await newestMatches(snapshot, selection, range.from, after, limit + 1);
    const entries = await entriesOf(snapshot, matches.slice(0, limit), query.maxBodyLength);
    const next = entries.length < matches.length ? matches[entries.length - 1] : stop;
    const nextCursor = next ? `${next.ts}-${next.serial}` : null;
    return { range, entries, nextCursor, searchedTo: next?.ts ?? range.from };
  });
}
