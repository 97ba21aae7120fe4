import { silenceLimitMs } from '@/lib/hosts/alerts/silence-limit';
import { now } from '@/lib/platform/clock';
import { db, lock, transaction } from '@/lib/platform/database/client';
import { commitStates } from '../commit-states';
import { lockChecks } from '../find';
import { stateOf } from '../state';
import { DECIDING } from './decide';
import { goAway, hear } from './transitions';

interface Watched {
  /** Null when the host is gone. */
  heardAt: number | null;
  everyMs: number | null;
  present: string[];
  away: string[];
}

/** Hosts with checks, but for those whose reports wait in the queue. */
function readWatched(): Promise<Watched[]> {
  return db().$client<Watched[]>`
    select greatest(hosts.created_at, sampled_at, case when hosts.id is not null then ran_at end) as "heardAt",
      (facts ->> 'everyMs')::float8 as "everyMs", present, away
    from (
      select project_id, host_name, max(ran_at) as ran_at,
        coalesce(array_agg(id) filter (where away is null), '{}') as present,
        coalesce(array_agg(id) filter (where away is not null), '{}') as away
      from checks where host_name is not null and archived_at is null and status <> 'paused'
      group by project_id, host_name
    ) own
    left join hosts on hosts.project_id = own.project_id and name = host_name and archived_at is null
    left join host_readings on host_id = hosts.id
    where not exists (select from host_check_queue where host_check_queue.host_id = hosts.id)`;
}

/** Makes the checks of silent agents unknown, and gives back their status on return. `since`: when kogut began to listen. */
export async function followAbsences(since: number): Promise<void> {
  const leaving = new Set<string>();
  const returning: string[] = [];
  for (const { heardAt, everyMs, present, away } of await readWatched()) {
    const heardSince = now() - silenceLimitMs(everyMs ?? undefined);
    if (heardAt !== null && heardAt >= heardSince) returning.push(...away);
    else if (since < heardSince) for (const id of present) leaving.add(id);
  }
  if (leaving.size === 0 && returning.length === 0) return;

  await transaction(async (tx) => {
    await lock(tx, DECIDING);
    const rows = await lockChecks(tx, [...leaving, ...returning]);
    const updates = rows
      .filter(({ status, hostName }) => status !== 'paused' && hostName !== null)
      .map((check) => ({
        id: check.id,
        revision: check.revision,
        ...(leaving.has(check.id)
          ? goAway(stateOf(check), now(), `The agent on ${check.hostName} is away`)
          : hear(stateOf(check), [], now())),
      }));
    await commitStates(tx, updates);
  });
}
