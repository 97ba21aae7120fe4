import type { Severity } from '@/lib/incidents/contracts';
import { db } from '@/lib/platform/database/client';

interface Trouble {
  severity: Severity;
  title: string;
}

/** The worst and oldest active alert of each host that has one, by the host's id. */
export async function readHostTrouble(projectIds: string[]): Promise<Map<string, Trouble>> {
  const rows = await db().$client<(Trouble & { id: string })[]>`
    select distinct on (hosts.id) hosts.id, severity, title
    from alerts join hosts on hosts.project_id = alerts.project_id and hosts.name = alerts.host
    where alerts.project_id = any(${projectIds}::text[]) and cleared_at is null
    order by hosts.id, severity, started_at, key`;
  return new Map(rows.map(({ id, ...trouble }) => [id, trouble]));
}
