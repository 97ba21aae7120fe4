import { sql } from 'drizzle-orm';
import { readDowntime } from '@/lib/checks/heartbeats/downtime';
import { applyAlerts } from '@/lib/incidents/alerts';
import { now } from '@/lib/platform/clock';
import { db, lock, transaction, type Database } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { startLoop, type Running } from '@/lib/platform/running';
import { alertChangeOf, SILENT } from './changes';
import { dismiss, NO_MEMORY } from './examine';
import { hostWatches } from './schema';
import { watchSamples } from './watch-samples';
import { fleetChange, watchSilence } from './watch-silence';

const ROUND_MS = 5 * SECOND;
/** A shorter absence of kogut's cannot make a host silent. */
const LONGEST_BREAK_MS = 20 * SECOND;
const REMOVED = 'the host was removed';

/** Gives each host a watch, and clears the alerts of those that have left. */
async function followHosts(tx: Database, at: number): Promise<void> {
  await tx.$client`
    insert into host_watches (id, project_id) select id, project_id from hosts
    where archived_at is null and not exists (select from host_watches where id = hosts.id)`;
  const departed = await tx
    .delete(hostWatches)
    .where(sql`not exists (select from hosts where id = host_watches.id and archived_at is null)`)
    .returning();
  const changes = departed.flatMap(({ id, projectId, memory }) =>
    [{ key: SILENT, words: null, reason: REMOVED }, ...dismiss(memory ?? NO_MEMORY, () => REMOVED).turns].map(
      (turn) => alertChangeOf({ id, projectId, name: '' }, turn, at),
    ),
  );
  for (const id of new Set(
    departed.filter(({ silence }) => silence === 'together').map((each) => each.projectId),
  )) {
    if ((await tx.$count(hostWatches, sql`project_id = ${id} and silence = 'together'`)) === 0)
      changes.push(fleetChange(id, false, at, 'the hosts were removed'));
  }
  await applyAlerts(tx, changes);
}

/** Notes this round, and gives the last time at which the worker, web or the database was away. */
async function attendRound(tx: Database, at: number): Promise<number> {
  const { past, webSilentFrom } = await readDowntime(tx);
  const [{ unbrokenSince, lastSampleAt }] = await tx.$client<
    [{ unbrokenSince: number; lastSampleAt: number }]
  >`
    insert into host_rounds (id, latest_at, unbroken_since) values (1, ${at}, ${at})
    on conflict (id) do update set latest_at = excluded.latest_at, unbroken_since = case
      when excluded.latest_at - host_rounds.latest_at > ${LONGEST_BREAK_MS} then excluded.latest_at
      else host_rounds.unbroken_since end
    returning unbroken_since as "unbrokenSince", (select coalesce(max(sampled_at), 0) from host_readings) as "lastSampleAt"`;
  // A sample that came long after web's last sign of life shows that it has moved to a serverless host.
  const isWebAway = webSilentFrom < at && lastSampleAt < webSilentFrom + LONGEST_BREAK_MS;
  return Math.max(unbrokenSince, isWebAway ? at : (past[0]?.to ?? 0));
}

/** Brings the alerts of all hosts up to date with what is stored. Of several workers, one does it. */
export async function watchHosts(): Promise<void> {
  const [wanted] = await db().$client`
    select true where (exists (select from hosts where archived_at is null) or exists (select from host_watches))
      and not exists (select from host_rounds where abs(${now()}::bigint - latest_at) < ${ROUND_MS / 2})`;
  if (!wanted) return;
  await transaction(async (tx) => {
    await lock(tx, 'host alerts');
    const at = now();
    await followHosts(tx, at);
    await watchSilence(tx, await attendRound(tx, at), at);
    await watchSamples(tx, at);
  });
}

export function startHostAlerts(): Running {
  return startLoop('host alerts', ROUND_MS, watchHosts);
}
