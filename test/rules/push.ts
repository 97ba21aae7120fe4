import { now } from '@/lib/platform/clock';
import { write } from '@/lib/platform/storage/writer';
import { admitSeries } from '@/lib/series/admit';
import { samplesPart } from '@/lib/series/append';

/** Stores `[labels, value, time?]` samples of one metric in the default project. */
export async function push(metric, samples) {
  const keys = samples.map(([labels]) => JSON.stringify({ __name__: metric, ...labels }));
  const { ids } = await admitSeries('default', keys, (key) => ({ labels: JSON.parse(key) }));
  const times = Float64Array.from(samples, ([, , at]) => at ?? now());
  const values = Float64Array.from(samples, ([, value]) => value);
  await write([samplesPart('metricsMs', ids, { times, values })]);
}
