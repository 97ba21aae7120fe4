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

export function countAccepted(endpoint: 'tracker' | 'ping' | 'deploy' | 'change', items = 1): void {
  accepted.inc({ endpoint }, items);
}

export type Rejection = 'invalid' | 'unknown_site' | 'bot' | 'extension' | 'rate_limited' | 'queue_full';

export function countRejected(reason: Rejection): void {
  rejected.inc({ reason });
}
