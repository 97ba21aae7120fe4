import { counter } from '../metrics';

const accepted = counter({
  name: 'kogut_ingest_accepted_total',
  help: 'Incoming items that were stored',
  labelNames: ['endpoint'],
});

const rejected = counter({
  name: 'kogut_ingest_rejected_total',
  help: 'Incoming items that were refused',
  labelNames: ['reason'],
});

type Endpoint =
  | 'tracker'
  | 'ping'
  | 'deploy'
  | 'change'
  | 'agent'
  | 'remote_write'
  | 'otlp_metrics'
  | 'otlp_traces'
  | 'otlp_logs';

export function countAccepted(endpoint: Endpoint, items = 1): void {
  accepted.inc({ endpoint }, items);
}

export type Rejection =
  | 'invalid'
  | 'unknown_site'
  | 'bot'
  | 'extension'
  | 'rate_limited'
  | 'queue_full'
  | 'refused_sample'
  | 'refused_span';

export function countRejected(reason: Rejection, items = 1): void {
  rejected.inc({ reason }, items);
}
