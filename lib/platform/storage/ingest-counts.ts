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

export function countAccepted(endpoint: 'ping' | 'deploy' | 'change', items = 1): void {
  accepted.inc({ endpoint }, items);
}

export function countRejected(reason: 'invalid' | 'bot' | 'queue_full'): void {
  rejected.inc({ reason });
}
