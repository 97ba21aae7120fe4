import { db } from '../database/client';
import { SECOND } from '../duration';
import { registry } from '../metrics';
import { processWide } from '../process-wide';
import { startLoop, type Running } from '../running';

const SAVE_MS = 3 * SECOND;

const progress = processWide('saved-counters', () => ({
  saved: new Map<string, number>(),
  lastSave: Promise.resolve(),
}));

// prom-client declares `type` as a numeric enum, but it is text.
export const isCounter = (family: { type: unknown }) => family.type === 'counter';

async function saveGrowth(): Promise<void> {
  // Asking the whole registry would also run the queries behind its gauges.
  const listed = registry.getMetricsAsArray().filter(isCounter);
  const counters = await Promise.all(
    listed.flatMap(({ name }) => registry.getSingleMetric(name)?.get() ?? []),
  );
  const grown = counters.flatMap(({ name, help, values }) =>
    values.flatMap(({ labels, value }) => {
      const key = name + JSON.stringify(labels);
      const growth = value - (progress.saved.get(key) ?? 0);
      return growth > 0 ? [{ key, name, labels, help, value, growth }] : [];
    }),
  );
  if (grown.length === 0) return;
  // In one order, so that two processes cannot deadlock.
  await db().$client`
    insert into counter_totals (name, labels, help, value)
    select name, labels, help, growth
    from jsonb_to_recordset(${JSON.stringify(grown)}::jsonb) as grown (name text, labels jsonb, help text, growth float8)
    order by name, labels
    on conflict (name, labels) do update set value = counter_totals.value + excluded.value, help = excluded.help`;
  for (const { key, value } of grown) progress.saved.set(key, value);
}

/**
 * Adds what this process has counted since last time to the shared totals. Those only grow, whichever
 * process is scraped and whichever has left.
 */
export function saveCounters(): Promise<void> {
  return (progress.lastSave = progress.lastSave.then(saveGrowth, saveGrowth));
}

export function startSavingCounters(): Running {
  const loop = startLoop('counters', SAVE_MS, saveCounters);
  return {
    async stop() {
      await loop.stop();
      // A lost database must not hold up stopping.
      await saveCounters().catch(() => {});
    },
  };
}
