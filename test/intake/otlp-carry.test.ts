import { expect, test } from 'vitest';
import { carryTotals } from '@/lib/intake/otlp/metrics/carry';
import { storeMetrics } from '@/lib/intake/otlp/metrics/store';
import { db } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { compactSeries } from '@/lib/series/compact';
import { readSeries } from '@/lib/series/read';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';
import { counterOf, DELTA, during, ENCODINGS, exportOf } from './otlp-requests';

useDatabase();

test('a rare event stays in view for ten minutes, and a very late one still finds its place', async () => {
  const clock = stopClockAt('2027-01-05T00:00:00Z');
  const start = clock.now();
  const send = (time, asInt) =>
    storeMetrics(
      'shop',
      ENCODINGS.protobuf.encode(
        exportOf([counterOf('rare', DELTA, [{ ...during(time - MINUTE, time), asInt }])]),
      ),
    );
  async function totals() {
    const [{ id }] = await db().$client`select id from series`;
    const { times, values } = (await readSeries('metricsMs', [id], { from: 0, to: start + DAY })).get(id);
    return Array.from(times, (time, i) => [(time - start) / MINUTE, values[i]]);
  }

  await send(start, 2);
  for (let minutes = 0; minutes < 15; minutes++) {
    clock.advance(MINUTE);
    await carryTotals();
  }
  const carried = Array.from({ length: 8 }, (_, i) => [i + 1.5, 2]);
  expect(await totals()).toEqual([[-1, 0], [0, 2], ...carried]);

  await send(clock.set(start + 5 * HOUR), 1);
  await compactSeries();
  await send(start + 4 * HOUR, 10);
  await send(start + 4 * HOUR, 10);
  expect((await totals()).slice(-4)).toEqual([
    [239, 2],
    [240, 12],
    [299, 12],
    [300, 13],
  ]);

  clock.advance(500 * DAY);
  await carryTotals();
  expect(await db().$client`select from otlp_counters`).toHaveLength(0);
});
