import { serviceNameOf } from '@/lib/hosts/discovery/names';
import { servicesOfWorkloads } from '@/lib/hosts/discovery/workloads';
import { readFrames } from '@/lib/hosts/frames/read-frames';
import type { FrameTaker, HostRef } from '@/lib/hosts/frames/taker';
import { db } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { resolveServices } from '@/lib/services/telemetry/resolve';
import type { LogLine, LogSeverity } from '../line';
import { logParts } from '../store/parts';
import { logsFrame, type LogsFrame } from './fields';

/** A smaller difference between the clocks is the delivery's own delay, and would only shuffle the lines. */
const TRUSTED_SKEW_MS = 15 * SECOND;
/** 6 says nothing: the journal gives it to whatever a program prints. */
const BY_PRIORITY: (LogSeverity | null)[] = [
  'fatal',
  'fatal',
  'fatal',
  'error',
  'warning',
  'info',
  null,
  'debug',
];
const TRACE_ID = /\btrace[_.]?id"?[=:] ?"?(?!0{32})([0-9a-f]{32})\b/i;
const SPAN_ID = /\bspan[_.]?id"?[=:] ?"?(?!0{16})([0-9a-f]{16})\b/i;

function linesOf(host: HostRef, serviceId: string, ts: number, frame: LogsFrame): LogLine[] {
  const skew = Math.abs(ts - frame.clock) > TRUSTED_SKEW_MS ? ts - frame.clock : 0;
  const resource = {
    'host.name': host.name,
    [frame.kind === 'unit' ? 'systemd.unit' : 'container.name']: frame.name,
  };
  return frame.entries.map(({ at, body, stream, priority = 6 }) => ({
    ts: Math.min(ts, Math.round(at + skew)),
    serviceId,
    severity: BY_PRIORITY[priority] ?? null,
    body,
    traceId: TRACE_ID.exec(body)?.[1]?.toLowerCase() ?? null,
    spanId: SPAN_ID.exec(body)?.[1]?.toLowerCase() ?? null,
    attributes: stream ? { 'log.iostream': stream } : {},
    resource,
  }));
}

/** Those that do not exist are created, within the limit on services from telemetry. */
async function servicesNamed(projectId: string, names: string[]): Promise<Map<string, string>> {
  const rows = await db().$client<{ name: string; id: string }[]>`
    select name, id from services
    where project_id = ${projectId} and name = any(${names}::text[]) and archived_at is null`;
  const found = new Map(rows.map(({ name, id }) => [name, id]));
  const missing = [...new Set(names)].filter((name) => !found.has(name));
  const resources = missing.map((name) => new Map([['service.name', name]]));
  (await resolveServices(projectId, resources)).forEach((id, index) => found.set(missing[index]!, id));
  return found;
}

/** Lines go to the service of their container or unit, or else to one of its name. */
export const takeLogs: FrameTaker = async (host, sent) => {
  const serviceOf = await servicesOfWorkloads([host.projectId], [host.id]);
  const frames = readFrames(logsFrame, sent).map(({ ts, data }) => ({
    ts,
    data,
    placed: serviceOf(host.id, data.kind, data.name)?.serviceId,
    name: serviceNameOf(data.kind, data.name),
  }));
  const named = await servicesNamed(
    host.projectId,
    frames.filter(({ placed }) => !placed).map(({ name }) => name),
  );
  const lines = frames.flatMap(({ ts, data, placed, name }) =>
    linesOf(host, placed ?? named.get(name)!, ts, data),
  );
  return logParts(host.projectId, lines);
};
