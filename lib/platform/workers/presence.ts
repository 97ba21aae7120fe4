import { readFile } from 'node:fs/promises';
import { db } from '../database/client';
import { SECOND } from '../duration';
import { registry } from '../metrics';
import { startLoop, type Running } from '../running';

const BEAT_MS = 3 * SECOND;
const GONE_AFTER_SECONDS = 10;

async function beat(workerId: string, bootId: string | null): Promise<void> {
  const metrics = JSON.stringify(await registry.getMetricsAsJSON());
  await db().$client`
    insert into workers (id, boot_id, metrics) values (${workerId}, ${bootId}, ${metrics}::jsonb)
    on conflict (id) do update set seen_at = now(), metrics = excluded.metrics`;
}

/** Keeps saying that this worker runs. */
export async function startPresence(workerId: string): Promise<Running> {
  const bootId = await readFile('/proc/sys/kernel/random/boot_id', 'utf8').then(
    (text) => text.trim(),
    () => null,
  );
  await beat(workerId, bootId);
  const loop = startLoop('presence', BEAT_MS, () => beat(workerId, bootId));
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
