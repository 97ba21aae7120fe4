import { compressSync } from 'snappy';
import { SECOND } from '@/lib/platform/duration';
import { encodeWrite } from '@/test/support/remote-write';

export const INTERVAL_MS = 15 * SECOND;
const JITTER_MS = 5;
const [INSTANCES, ROUTES] = [10, 10];
/** Prometheus's own default. */
export const SAMPLES_PER_REQUEST = 2000;
/** An encoded series ends with its value, a tag, and a time of six bytes. */
const [VALUE_FROM_END, TIME_BYTES] = [15, 6];

let seed = 1;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const around = (mean: number) =>
  Math.max(0, Math.round(mean + (random() + random() - 1) * 2.5 * mean ** 0.5));

function counter(first: number, step: () => number, scale = 1) {
  let total = Math.round(first * (1 + random()));
  return () => (total += step()) / scale;
}

function wandering(first: number, reach: number, scale = 1) {
  let level = Math.round(first * (1 + random()));
  return () => (level = Math.abs(level + Math.round((2 * random() - 1) * reach))) / scale;
}

/** Each makes the values of one series, from how many requests it sees between scrapes. */
const METRICS: Record<string, (load: number) => () => number> = {
  http_requests_total: (load) => counter(1e6, () => around(load)),
  http_errors_total: (load) => counter(100, () => Number(random() < load / 5000)),
  http_response_bytes_total: (load) => counter(1e9, () => around(load) * 900 + around(4000)),
  // No decimal gives these exactly, so they are the dearest to store.
  http_request_duration_seconds_sum: (load) => counter(1e4, () => load * 0.08 * random()),
  handler_cpu_seconds_total: (load) => counter(1e6, () => around(load / 3), 100),
  http_requests_in_flight: (load) => () => around(load / 50),
  cache_memory_bytes: () => wandering(50_000, 40, 1 / 4096),
  cache_hit_percent: () => wandering(4000, 20, 100),
  pool_connections: () => wandering(10, 0.55),
  pool_connections_limit: () => () => 100,
};

const SERIES_PER_TARGET = ROUTES * Object.keys(METRICS).length;

function seriesOf(target: number, time: number) {
  const job = `service-${Math.floor(target / INSTANCES)}`;
  const instance = `10.0.${Math.floor(target / INSTANCES)}.${target % INSTANCES}:9100`;
  return Array.from({ length: ROUTES }, (_, index) => {
    const [route, load] = [`/api/v1/resource-${index}`, 3 * 200 ** random()];
    return Object.entries(METRICS).map(([name, make]) => ({
      target,
      next: make(load),
      bytes: encodeWrite([
        { labels: { __name__: name, env: 'production', instance, job, route }, samples: [[time, 0]] },
      ]),
    }));
  }).flat();
}

function writeTime(bytes: Buffer, time: number): void {
  for (
    let at = bytes.length - TIME_BYTES, rest = time;
    at < bytes.length;
    at++, rest = Math.floor(rest / 128)
  )
    bytes[at] = (rest % 128) + (rest >= 128 ? 128 : 0);
}

/** For each scrape of all targets, its requests. Those at one position always hold the same series. */
export function makeScrapes(seriesCount: number, from: number, to: number): Buffer[][] {
  const targets = seriesCount / SERIES_PER_TARGET;
  const all = Array.from({ length: targets }, (_, target) => seriesOf(target, from)).flat();
  const whole = Buffer.concat(all.map(({ bytes }) => bytes));
  const bounds = [0];
  let end = 0;
  all.forEach((series, index) => {
    series.bytes = whole.subarray(end, (end += series.bytes.length));
    if ((index + 1) % SAMPLES_PER_REQUEST === 0) bounds.push(end);
  });

  return Array.from({ length: (to - from) / INTERVAL_MS }, (_, scrape) => {
    // No sample lies on a query's step, where Prometheus 2 and 3 differ about a range's first instant.
    const times = Array.from(
      { length: targets },
      (_, target) =>
        from + scrape * INTERVAL_MS + 500 + 137 * target + Math.round((2 * random() - 1) * JITTER_MS),
    );
    for (const { target, next, bytes } of all) {
      bytes.writeDoubleLE(next(), bytes.length - VALUE_FROM_END);
      writeTime(bytes, times[target]!);
    }
    return bounds
      .slice(1)
      .map((bound, at) => compressSync(whole.subarray(bounds[at], bound), { copyOutputData: true }));
  });
}
