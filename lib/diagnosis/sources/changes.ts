import { LEAD_UP_MS } from '@/lib/incidents/nearby-changes';
import { db } from '@/lib/platform/database/client';
import type { Scope } from '../scope';

const MOST_CHANGES = 500;

export interface ExaminedChange {
  id: string;
  ts: number;
  /** A change of neither a service nor a host is one of everything. */
  serviceId: string | null;
  service: string | null;
  host: string | null;
  title: string;
  /** Set for a deploy. */
  version: string | null;
  /** The other version that its service had last. */
  previousVersion: string | null;
  by: string | null;
}

/** Oldest first, without notes, which mark a moment and change nothing. */
export type Changes = ExaminedChange[];

export async function readChanges({
  projectId,
  examined,
  candidates,
  host,
  alerts,
}: Scope): Promise<Changes> {
  const hosts = [...candidates.values()].flatMap((candidate) => candidate.hosts).concat(host ?? []);
  const from = Math.min(examined.from, ...alerts.map(({ startedAt }) => startedAt)) - LEAD_UP_MS;
  // Any deploy may be behind an alert that is of no service or host.
  const isOfAll = candidates.size === 0 && host === null;
  const rows = await db().$client<Changes>`
    select id, ts, service_id as "serviceId", host, title, version, "by",
      (select name from services where id = own.service_id) as service, (
      select version from changes earlier
      where earlier.service_id = own.service_id and earlier.ts <= own.ts and earlier.version <> own.version
      order by earlier.ts desc, earlier.serial desc limit 1
    ) as "previousVersion"
    from changes own
    where project_id = ${projectId} and ts between ${Math.floor(from)} and ${Math.ceil(examined.to)}
      and kind <> 'note'
      and (service_id = any(${[...candidates.keys()]}::text[]) or host = any(${hosts}::text[])
        or (service_id is null and host is null) or ${isOfAll}::boolean)
    order by ts desc, serial desc limit ${MOST_CHANGES}`;
  return rows.toReversed();
}
