import { db } from '../database/client';
import { SECOND } from '../duration';
import { registry } from '../metrics';
import { startLoop, type Running } from '../running';

const BEAT_MS = 3 * SECOND;
const GONE_AFTER_SECONDS = 10;

async function beat(workerId: string): Promise<void> {
  const metrics = JSON.stringify(await registry.getMetricsAsJSON());
  await db().$client`
    insert into workers (id, metrics) values (${workerId}, ${metrics}::jsonb)
    on conflict (id) do update set seen_at = now(), metrics = excluded.metrics`;
}

/** Keeps saying that this worker runs. */
export async function startPresence(workerId: string): Promise<Running> {
  await beat(workerId);
  const loop = startLoop('presence', BEAT_MS, () => beat(workerId));
  return {
    async stop() {
      await loop.stop();
      await db().$client`delete from workers where id = ${workerId}`;
    },
  };
}

export async function runningWorkerIds(): Promise<string[]> {
  const rows = await db().$client<{ id: string }[]>`
    select id from workers where seen_at > now() - ${GONE_AFTER_SECONDS}::int * interval '1 s' order by id`;
  return rows.map(({ id }) => id);
}

export async function isWorkerRunning(): Promise<boolean> {
  return (await runningWorkerIds()).length > 0;
}
