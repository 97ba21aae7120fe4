import { z } from 'zod';
import { defineContract } from '@/lib/platform/operations/contract';

// These describe the parameters. The routes check them, since their errors have Prometheus's form.
const parameter = (description: string) => z.string().optional().describe(description);
const time = parameter('Seconds since 1970, or RFC 3339');
const query = parameter('PromQL. Needed here or, with POST, in the form').meta({ examples: ['up'] });
const limit = parameter('The most results; 0 for all');
const evaluation = { query, limit, timeout: parameter('Seconds, or a duration') };
const selection = { 'match[]': parameter('A series selector; may repeat'), start: time, end: time, limit };

function route(name: string, path: string, summary: string, parameters: z.ZodRawShape = {}) {
  return defineContract({
    name: `prometheus${name}`,
    summary,
    method: 'GET',
    path: `/prometheus/api/v1/${path}`,
    access: 'read',
    query: z.object(parameters),
    produces: 'application/json',
  });
}

export const instantQuery = route('Query', 'query', 'PromQL at one time', { ...evaluation, time });
export const rangeQuery = route('QueryRange', 'query_range', 'PromQL over a range', {
  ...evaluation,
  start: time.meta({ examples: ['2026-01-01T00:00:00Z'] }),
  end: time.meta({ examples: ['2026-01-01T01:00:00Z'] }),
  step: parameter('Seconds, or a duration').meta({ examples: ['1m'] }),
});
export const series = route('Series', 'series', 'The label sets that match', selection);
export const labelNames = route('Labels', 'labels', 'Label names', selection);
export const labelValues = {
  ...route('LabelValues', 'label/{name}/values', "One label's values", selection),
  params: z.object({ name: z.string() }),
};
export const metadata = route('Metadata', 'metadata', 'The type, unit and help of metrics', {
  metric: parameter('Only this metric'),
  limit: parameter('The most metrics'),
});
export const exemplars = route('Exemplars', 'query_exemplars', 'Always empty: no exemplars are kept', {
  query,
});
export const buildInfo = route('BuildInfo', 'status/buildinfo', 'The Prometheus version that kogut follows');
export const rules = route('Rules', 'rules', 'Alert rules', { type: parameter('`alert` or `record`') });
export const alerts = route('Alerts', 'alerts', 'The pending and firing alerts of rules');
