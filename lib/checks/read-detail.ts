import type { Output } from '@/lib/platform/operations/contract';
import type { TimeRange } from '@/lib/platform/range';
import type { getCheckDetail } from './contracts';
import { inputOf, responseTimeLimitOf } from './definition';
import { readHeartbeatFacts } from './heartbeats/read-facts';
import { toCheckRow } from './row';
import { newestBeats } from './runs/beats';
import { checkSeries, checkUptime } from './runs/stats';
import type { Check } from './schema';

const BEATS = 90;
const BUCKETS = 150;

export async function readDetail(
  check: Check & { service: string },
  range: TimeRange,
): Promise<Output<typeof getCheckDetail>> {
  const [heartbeat, beats, { dayAverageMs, ...uptime }, series] = await Promise.all([
    readHeartbeatFacts(check),
    newestBeats(check, BEATS),
    checkUptime(check),
    checkSeries(check, range, BUCKETS),
  ]);
  const row = toCheckRow(check);
  return {
    check: row,
    service: check.service,
    range,
    beats,
    heartbeat,
    uptime,
    dayAverageMs,
    series,
    timings: check.timings,
    responseTimeLimitMs: responseTimeLimitOf(inputOf(check)),
    expiry: row.expiry,
  };
}
