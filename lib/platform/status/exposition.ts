import { AggregatorRegistry } from 'prom-client';
import { db } from '../database/client';
import { registry } from '../metrics';
import { isCounter, saveCounters } from './counters';
import { counterTotals } from './schema';
import { runningWorkerReports } from './worker-reports';

interface Sample {
  labels: Record<string, string>;
  value: number;
}

function family(type: 'counter' | 'gauge', name: string, help: string, values: Sample[]) {
  return { type, name, help, values, aggregator: 'sum' };
}

const ZERO = [{ labels: {}, value: 0 }];
const zeroFor = (label: string, values: string[]) =>
  values.map((value) => ({ labels: { [label]: value }, value: 0 }));

/** Shown before anything has been counted, so that a query or an alert on them never finds nothing. */
const PROMISED = [
  family('counter', 'kogut_check_runs_total', 'Check runs', ZERO),
  family('counter', 'kogut_writer_commits_total', 'Commits of the batch writer', ZERO),
  family('counter', 'kogut_agent_unknown_frames_total', 'Agent frames of an unknown kind', ZERO),
  family('gauge', 'kogut_agents_connected', 'Agents that reported recently', ZERO),
  family('gauge', 'kogut_outbox_due', 'Messages that are due and not yet delivered', ZERO),
];

const PROMISED_BY_LABEL = [
  family(
    'counter',
    'kogut_ingest_accepted_total',
    'Incoming items that were stored',
    zeroFor('endpoint', ['tracker', 'ping', 'deploy', 'change', 'agent']),
  ),
  family(
    'counter',
    'kogut_ingest_rejected_total',
    'Incoming items that were refused',
    zeroFor('reason', ['invalid', 'unknown_site', 'bot', 'extension', 'rate_limited', 'queue_full']),
  ),
];

/** Prometheus text for the whole installation: shared counters, and the gauges of this process and the workers. */
export async function metricsResponse(): Promise<Response> {
  await saveCounters();
  const [totals, workers, own] = await Promise.all([
    db().select().from(counterTotals).orderBy(counterTotals.name, counterTotals.labels),
    runningWorkerReports(),
    registry.getMetricsAsJSON(),
  ]);
  const measured = [
    family('gauge', 'kogut_engine_up', '1 while a worker is running', [
      { labels: {}, value: Math.min(workers.length, 1) },
    ]),
    ...totals.map(({ name, help, labels, value }) => family('counter', name, help, [{ labels, value }])),
    ...[...own, ...workers.flat()].filter((metric) => !isCounter(metric)),
  ].filter(({ values }) => values.length > 0);
  const missing = PROMISED.filter(({ name }) => !measured.some((metric) => metric.name === name));

  const merged = AggregatorRegistry.aggregate([measured, missing, PROMISED_BY_LABEL]);
  return new Response(await merged.metrics(), { headers: { 'content-type': merged.contentType } });
}
