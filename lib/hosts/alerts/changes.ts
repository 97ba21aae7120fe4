import type { AlertChange } from '@/lib/incidents/alerts';
import type { Severity } from '@/lib/incidents/contracts';
import type { HostRef } from '../frames/taker';
import type { Turn } from './examine';

export const SILENT = 'silent';

/** Only a dead host says that users are hurt. What hurts them otherwise, their services' checks tell. */
const severityOf = (key: string): Severity => (key === SILENT ? 'critical' : 'warning');

export function alertChangeOf(
  { id, projectId, name }: HostRef,
  { key, words, reason }: Turn,
  at: number,
  serviceId: string | null = null,
): AlertChange {
  const alert = words && { ...words, severity: severityOf(key), host: name, serviceId, checkId: null };
  return { projectId, key: `host:${id}:${key}`, at, alert, reason };
}
