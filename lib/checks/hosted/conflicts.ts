import { db } from '@/lib/platform/database/client';
import type { CheckConflict } from '../contracts';

/** The command checks of a host that were not added, each with whoever has its name now. */
export async function readCheckConflicts(hostId: string): Promise<CheckConflict[]> {
  const rows = await db().$client<CheckConflict[]>`
    select wanted.name, wanted.service, coalesce(checks.source, 'free') as "with",
      case when checks.source = 'host' then checks.host_name end as host
    from command_declarations
    join hosts on hosts.id = host_id
    cross join jsonb_to_recordset(conflicts) as wanted (name text, service text)
    left join services on services.project_id = hosts.project_id and services.name = wanted.service
    left join checks on service_id = services.id and checks.name = wanted.name and checks.archived_at is null
    where host_id = ${hostId}
    order by wanted.name, wanted.service`;
  return [...rows];
}
