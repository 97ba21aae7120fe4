import type { Database } from '@/lib/platform/database/client';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { processWide } from '@/lib/platform/process-wide';
import { inTurn } from '@/lib/platform/storage/transactions';
import { readSeries } from '@/lib/series/read';
import { addDeltas, type Increase, type Totals } from './add-deltas';
import type { SampleList } from './sample-list';
import type { otlpCounters } from './schema';

/** A sender of deltas is silent while nothing happens. Its totals stay in view for this long. */
const CARRY_MS = 10 * MINUTE;
const LOOK_BACK_MS = HOUR;

type Counter = typeof otlpCounters.$inferSelect;

/** What a request brings that depends on what came before it, by series. */
export interface Counting {
  deltas: Map<number, Increase[]>;
  /** The oldest point of each cumulative series that has just started. */
  young: Map<number, Increase>;
  /** Series of deltas that were marked stale. */
  ended: number[];
}

async function lockCounters(tx: Database, ids: number[]): Promise<Map<number, Counter>> {
  const rows = await tx.$client<Counter[]>`
    select series_id as "seriesId", point_at as "pointAt", sample_at as "sampleAt", total, carry_until as "carryUntil"
    from otlp_counters where series_id = any(${ids}::int[]) for update`;
  return new Map(rows.map((row) => [row.seriesId, row]));
}

async function saveCounters(tx: Database, counters: Counter[]): Promise<void> {
  const column = (name: keyof Counter) => counters.map((counter) => counter[name]);
  await tx.$client`
    insert into otlp_counters (series_id, point_at, sample_at, total, carry_until)
    select * from unnest(${column('seriesId')}::int[], ${column('pointAt')}::bigint[],
      ${column('sampleAt')}::bigint[], ${column('total')}::float8[], ${column('carryUntil')}::bigint[])
    on conflict (series_id) do update set point_at = excluded.point_at, sample_at = excluded.sample_at,
      total = excluded.total, carry_until = excluded.carry_until`;
}

/** The stored totals of series with late points, from before the earliest of those on. */
async function readTotals(tx: Database, late: Map<number, number>): Promise<Map<number, Totals>> {
  const totals = new Map<number, Totals>();
  const earliest = [...late.values()].reduce((least, time) => Math.min(least, time), Infinity);
  for (const from of [earliest - LOOK_BACK_MS, 0]) {
    const ids = [...late.keys()].filter((id) => (totals.get(id)?.times[0] ?? Infinity) >= late.get(id)!);
    if (ids.length === 0) break;
    const found = await readSeries('metricsMs', ids, { from, to: Number.MAX_SAFE_INTEGER }, undefined, tx);
    for (const [id, { times, values }] of found) {
      const isTotal = (_: number, i: number) => !Number.isNaN(values[i]);
      totals.set(id, { times: times.filter(isTotal), values: values.filter(isTotal) });
    }
  }
  return totals;
}

async function accumulate(
  tx: Database,
  given: Counting['deltas'],
  known: Map<number, Counter>,
  samples: SampleList,
) {
  const fresh = new Map<number, Increase[]>();
  const late = new Map<number, number>();
  for (const [id, all] of given) {
    const counter = known.get(id);
    const deltas = all.filter(({ time }) => time !== counter?.pointAt).sort((a, b) => a.time - b.time);
    if (deltas.length > 0) fresh.set(id, deltas);
    if (counter && deltas[0] && deltas[0].time <= counter.sampleAt) late.set(id, deltas[0].time);
  }
  const histories = await readTotals(tx, late);
  return [...fresh].map(([seriesId, deltas]): Counter => {
    const counter = known.get(seriesId);
    const newest = counter
      ? { times: [counter.sampleAt], values: [counter.total] }
      : { times: [], values: [] };
    const stored = histories.get(seriesId) ?? newest;
    const added = addDeltas(stored, deltas, (time, total) => samples.add(seriesId, time, total));
    const { time } = deltas.at(-1)!;
    const { pointAt = 0, sampleAt = 0, total = 0, carryUntil = 0 } = counter ?? {};
    return {
      seriesId,
      pointAt: Math.max(pointAt, time),
      sampleAt: Math.max(sampleAt, time),
      total: total + added,
      carryUntil: time > pointAt ? time + CARRY_MS : carryUntil,
    };
  });
}

/** A series that starts at zero shows its first increase. One first seen at its very start was counting before. */
function startAtZero(young: Counting['young'], known: Map<number, Counter>, samples: SampleList): Counter[] {
  const started = [...young].filter(([id, { start }]) => (known.get(id)?.pointAt ?? 0) < start);
  return started.map(([seriesId, { start, time, value }]) => {
    if (start < time) samples.add(seriesId, start, 0);
    return { seriesId, pointAt: time, sampleAt: time, total: value, carryUntil: 0 };
  });
}

const turns = processWide('otlp counter turns', () => new Map<string, Promise<unknown>>());

/** Requests wait in this process first, since waiting for the lock would hold the connections that others need. */
function inProjectTurn(projectId: string, work: (tx: Database) => Promise<void>): Promise<void> {
  const before = turns.get(projectId) ?? Promise.resolve();
  const done = before.then(() => inTurn(`counters of ${projectId}`, work));
  turns.set(
    projectId,
    done.catch(() => {}),
  );
  return done;
}

/** Turns deltas into running totals and commits them with the other samples. */
export function countAndCommit(projectId: string, { deltas, young, ended }: Counting, samples: SampleList) {
  return inProjectTurn(projectId, async (tx) => {
    for (const id of deltas.keys()) young.delete(id);
    const known = await lockCounters(tx, [...deltas.keys(), ...young.keys()]);
    const changed = [
      ...(await accumulate(tx, deltas, known, samples)),
      ...startAtZero(young, known, samples),
    ];
    await Promise.all([changed.length > 0 && saveCounters(tx, changed), samples.insert(tx)]);
    if (ended.length > 0)
      await tx.$client`update otlp_counters set carry_until = 0 where series_id = any(${ended}::int[])`;
  });
}
