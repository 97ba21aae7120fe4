import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { startLoop, type Running } from '@/lib/platform/running';
import { recordRequestImpacts } from './impact';
import { judgeProject, storeVerdicts } from './round';

const ROUND_MS = 5 * SECOND;
/** A service's `lastSeenAt` lags by up to five minutes. */
const HEARD_WITHIN_MS = 15 * MINUTE;

/** Takes this round of each project that has telemetry, unless another worker just has. */
async function claimRounds(at: number): Promise<string[]> {
  const rows = await db().$client<{ id: string }[]>`
    insert into slo_rounds (project_id, latest_at)
    select id, ${at} from projects
    where exists (select from slo_watches where project_id = projects.id)
      or exists (select from services where project_id = projects.id and last_seen_at > ${at - HEARD_WITHIN_MS})
    order by id
    on conflict (project_id) do update set latest_at = excluded.latest_at
      where abs(excluded.latest_at - slo_rounds.latest_at) >= ${ROUND_MS / 2}
    returning project_id as id`;
  return rows.map(({ id }) => id);
}

/** Brings the alerts of all objectives, and the impact of incidents, up to date with the stored requests. */
export async function watchObjectives(): Promise<void> {
  const at = now();
  for (const projectId of await claimRounds(at)) {
    const verdicts = await judgeProject(projectId, at);
    await transaction(async (tx) => {
      // A round that a later one has overtaken judged by alerts that may have changed since.
      const [isLatest] = await tx.$client`
        select true from slo_rounds where project_id = ${projectId} and latest_at = ${at} for update`;
      if (isLatest) await storeVerdicts(tx, projectId, verdicts);
    });
    await recordRequestImpacts(projectId);
  }
}

export function startObjectives(): Running {
  return startLoop('objectives', ROUND_MS, watchObjectives);
}
