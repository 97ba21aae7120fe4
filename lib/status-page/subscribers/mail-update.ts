import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { enqueueSelected } from '@/lib/notify/outbox/queue';
import { findMailChannel, readPageSettings } from '../settings/stored';
import { SUBSCRIBER_MAIL } from './queued';

/** Queues a bulletin's update for everyone who has confirmed, unless updates by mail are off. */
export async function mailUpdate(tx: Database, updateId: string): Promise<void> {
  const channel = await findMailChannel(tx, (await readPageSettings(tx)).emailChannel);
  if (!channel) return;
  await enqueueSelected(
    tx,
    { ...SUBSCRIBER_MAIL, projectId: channel.projectId, notBefore: now() },
    tx.$client`
      select bulletin_id || ' to ' || subscribers.id as subject,
        jsonb_build_object('subscriberId', subscribers.id, 'updateId', updates.id) as payload
      from subscribers, bulletin_updates updates
      where confirmed_at is not null and updates.id = ${updateId}`,
  );
}
