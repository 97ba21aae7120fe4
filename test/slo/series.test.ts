import { expect, test } from 'vitest';
import { DAY, MINUTE } from '@/lib/platform/duration';
import { queryInstant } from '@/lib/promql/query';
import { rollUpSpans } from '@/lib/traces/rollups/roll-up';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';
import { span, storeTestSpans } from '../traces/support';

const NOW = Date.UTC(2027, 2, 1, 12, 0, 20);

useDatabase();

test('requests are counters from the first one on, with the right rate and quantile', async () => {
  stopClockAt(NOW);
  const request = (start, more) => span({ service: 'api', kind: 'server', start, durationMs: 70, ...more });
  const steady = Array.from({ length: 1200 }, (_, n) =>
    request(NOW - 250 - n * 500, { failed: n % 10 === 0 }),
  );
  await storeTestSpans('default', [request(NOW - 2 * DAY, { durationMs: 3000 }), ...steady.slice(600)]);
  await rollUpSpans();
  await storeTestSpans('default', steady.slice(0, 600));

  async function valueOf(query, time = NOW) {
    const { samples } = (await queryInstant(['default'], query, time)).value;
    expect(samples).toMatchObject([{ labels: { service: 'api' } }]);
    return samples[0].value;
  }
  expect(await valueOf('kogut_requests_total')).toBe(1201);
  expect(await valueOf('kogut_requests_total', NOW - DAY)).toBe(1);
  expect(await valueOf('kogut_request_errors_total')).toBe(120);
  expect(await valueOf('kogut_request_duration_seconds_sum')).toBeCloseTo(87);
  expect(await valueOf('kogut_request_duration_seconds_bucket{le="2.5"}')).toBe(1200);
  expect(await valueOf('resets(kogut_requests_total[3d])')).toBe(0);
  for (const time of [NOW, NOW - 2 * MINUTE]) {
    expect(await valueOf('rate(kogut_requests_total[1m])', time)).toBeCloseTo(2);
    expect(await valueOf('rate(kogut_request_errors_total[5m])', time)).toBeCloseTo(0.2);
    expect(
      await valueOf('histogram_quantile(0.5, rate(kogut_request_duration_seconds_bucket[5m]))', time),
    ).toBeCloseTo(0.075, 4);
  }
});
