import type { Database } from '@/lib/platform/database/client';

/** Replaces what requests show of a project's services, by their ids. What is already so writes nothing. */
export async function saveLeads(
  tx: Database,
  projectId: string,
  leads: Map<string, { suspects: Set<string>; ongoing: boolean }>,
): Promise<void> {
  const rows = [...leads].map(([id, { suspects, ongoing }]) => ({
    id,
    suspects: [...suspects].sort(),
    ongoing,
  }));
  await tx.$client`
    with gone as (
      delete from incident_leads where project_id = ${projectId} and service_id <> all(${[...leads.keys()]}::text[])
    )
    insert into incident_leads (service_id, project_id, suspects, ongoing)
    select id, ${projectId}, suspects, ongoing
    from json_to_recordset(${JSON.stringify(rows)}::json) as given (id text, suspects text[], ongoing boolean)
    on conflict (service_id) do update set suspects = excluded.suspects, ongoing = excluded.ongoing
      where (incident_leads.suspects, incident_leads.ongoing) is distinct from (excluded.suspects, excluded.ongoing)`;
}
