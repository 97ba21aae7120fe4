import { now } from '@/lib/platform/clock';
import { transaction } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { oldestAccepted } from '@/lib/series/limits';
import { SampleList } from './sample-list';

/** Longer than the minute between a sender's exports. */
const IDLE_MS = 75 * SECOND;
/** Behind the clock, so that a point on its way is still the newest. */
const LAG_MS = 30 * SECOND;

/**
 * Repeats the totals of idle series of deltas, as a cumulative sender would, since `rate` needs samples on both
 * sides of a rare event. Forgets counters that no point can continue.
 */
export async function carryTotals(): Promise<void> {
  const [time, oldest] = [now(), await oldestAccepted()];
  await transaction(async (tx) => {
    const idle = await tx.$client<{ id: number; total: number }[]>`
      with forgotten as (
        delete from otlp_counters where series_id in (
          select series_id from otlp_counters where point_at < ${oldest} and carry_until <= ${time}
          for update skip locked))
      update otlp_counters set sample_at = ${time - LAG_MS} where series_id in (
        select series_id from otlp_counters where carry_until > ${time} and sample_at < ${time - IDLE_MS}
        for update skip locked)
      returning series_id as id, total`;
    const samples = new SampleList();
    for (const { id, total } of idle) samples.add(id, time - LAG_MS, total);
    await samples.insert(tx);
  });
}
