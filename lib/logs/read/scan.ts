import PQueue from 'p-queue';
import type { Database } from '@/lib/platform/database/client';
import { processWide } from '@/lib/platform/process-wide';
import type { TimeRange } from '@/lib/platform/range';
import { forEachPaced } from '@/lib/platform/storage/pace';
import { inSnapshot } from '@/lib/platform/storage/transactions';
import { decodeDetails, decodeHeads, type Heads } from '../store/batch';
import { foldCase } from '../store/keys';
import { spellingsOf } from '../store/pairs';
import type { Selection } from './selection';

/** Fewer than the pool's connections, so that the batch writer always finds one. */
const readers = processWide('log readers', () => new PQueue({ concurrency: 3 }));

/** One snapshot, since the worker replaces small batches by merged ones. */
export function readingLogs<T>(read: (snapshot: Database) => Promise<T>): Promise<T> {
  return readers.add(() => inSnapshot(read));
}

export interface Listed {
  id: number;
  maxTs: number;
  size: number;
}

export interface Match {
  batch: Listed;
  heads: Heads;
  place: number;
  ts: number;
  serial: number;
}

type Test = (heads: Heads, i: number, details: () => string[]) => boolean;

function testsOf(selection: Selection): Test[] {
  const { levels, patternId, traceId, spanId, present, absent } = selection;
  const serviceIds = selection.serviceIds && new Set(selection.serviceIds);
  const tests: Test[] = [];
  if (levels) tests.push((heads, i) => levels.includes(heads.level[i]!));
  if (serviceIds) tests.push((heads, i) => serviceIds.has(heads.names[heads.service[i]!]!));
  if (patternId) tests.push((heads, i) => heads.names[heads.pattern[i]!] === patternId);
  if (traceId) tests.push((heads, i) => heads.trace[i] === traceId);
  if (spanId) tests.push((heads, i) => heads.span[i] === spanId);
  if (present.length + absent.length > 0) {
    tests.push((heads, i) => {
      const body = foldCase(heads.body[i]!);
      return present.every((text) => body.includes(text)) && !absent.some((text) => body.includes(text));
    });
  }
  for (const spellings of selection.attributes.map(spellingsOf)) {
    const isIn = (pairs: string) => spellings.some((spelling) => pairs.includes(spelling));
    tests.push((heads, i, details) => isIn(details()[i]!) || isIn(details()[heads.resource[i]!]!));
  }
  return tests;
}

export function fetchBatches(
  { $client: sql }: Database,
  batches: Listed[],
  columns: ('heads' | 'details')[],
): Promise<{ id: number; heads: Buffer; details: Buffer }[]> {
  const times = batches.map(({ maxTs }) => maxTs);
  return sql`
    select id, ${sql(columns)} from log_batches
    where id = any(${batches.map(({ id }) => id)}::bigint[])
      and max_ts between ${Math.min(...times)} and ${Math.max(...times)}`;
}

/** Visits the lines of these batches that match, in no order. The range's `to` is outside it. */
export async function scanBatches(
  snapshot: Database,
  batches: Listed[],
  selection: Selection,
  { from, to }: TimeRange,
  visit: (match: Match) => void,
): Promise<void> {
  if (batches.length === 0) return;
  const tests = testsOf(selection);
  const byId = new Map(batches.map((batch) => [batch.id, batch]));
  const needsDetails = selection.attributes.length > 0;
  const rows = await fetchBatches(snapshot, batches, needsDetails ? ['heads', 'details'] : ['heads']);
  await forEachPaced(rows, (row) => {
    const batch = byId.get(row.id)!;
    const heads = decodeHeads(row.heads);
    let decoded: string[] | undefined;
    const details = () => (decoded ??= decodeDetails(row.details));
    for (let place = 0; place < heads.ts.length; place++) {
      const ts = heads.firstTs + heads.ts[place]!;
      if (ts < from || ts >= to || !tests.every((test) => test(heads, place, details))) continue;
      visit({ batch, heads, place, ts, serial: heads.firstSerial + heads.serial[place]! });
    }
  });
}

/** Takes batches off the front of a list, until they hold this many lines. */
export function takeLines(batches: Listed[], lines: number): Listed[] {
  let sum = 0;
  const last = batches.findIndex(({ size }) => (sum += size) >= lines);
  return batches.splice(0, last < 0 ? Infinity : last + 1);
}
