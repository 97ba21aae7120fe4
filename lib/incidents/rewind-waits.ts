import { OUTBOX_TOPIC } from '@/lib/notify/outbox/queue';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { publish } from '@/lib/platform/live/events';
import { ALERTS_TOPIC } from './alerts';

/**
 * After the clock stepped back, keeps incidents and messages from waiting for it to catch up. When several
 * workers do this, a wait only ends early. No transaction, so that it holds no rows that others wait for.
 */
export async function rewindWaits(stepMs: number): Promise<void> {
  if (stepMs > 0) return;
  const sql = db().$client;
  const time = sql`${now()}::bigint`;
  const earlier = (column: string) => sql`${sql(column)} = ${sql(column)} + ${stepMs}::bigint`;
  const notAhead = (column: string) =>
    sql`${sql(column)} = case when ${sql(column)} > ${time} then ${time} else ${sql(column)} end`;
  await sql`update outbox_paces set ${notAhead('sent_at')}, ${earlier('next_at')}, ${earlier('gathers_until')}`;
  await sql`
    update diagnosis_agenda set ${notAhead('ran_at')}, ${earlier('due_at')}, ${earlier('holds_until')}
    where due_at is not null`;
  await sql`
    update incidents set ${notAhead('announced_at')}, ${notAhead('paged_since')}, ${notAhead('review_at')},
      ${notAhead('waits_until')}
    where resolved_at is null or review_at is not null`;
  await sql`
    update incidents set ${earlier('settles_at')}, ${earlier('healthy_since')} where healthy_since > ${time}`;
  await sql`update outbox set ${earlier('not_before')}, ${earlier('rest_until')}`;
  await publish(db(), ALERTS_TOPIC, null);
  await publish(db(), OUTBOX_TOPIC, null);
}
