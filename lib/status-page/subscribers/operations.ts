import { and, eq, isNotNull, sql, type SQL } from 'drizzle-orm';
import { outbox } from '@/lib/notify/schema';
import { csvResponse } from '@/lib/platform/csv';
import { db } from '@/lib/platform/database/client';
import { anyContains } from '@/lib/platform/database/search';
import { notFound } from '@/lib/platform/http/problem';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { readAddress } from './address';
import { exportSubscribers, listSubscribers, removeSubscriber } from './contracts';
import { SUBSCRIBER_MAIL } from './queued';
import { subscribers } from './schema';
import { deleteSubscriber, isCurrent } from './subscription';
import { mailTrouble } from './trouble';

const { id, email, confirmedAt } = subscribers;
const countWhere = (condition: SQL) => sql<number>`count(*) filter (where ${condition})`;

export const subscriberOperations: Operation[] = [
  implement(listSubscribers, async ({ query: { q, limit, offset } }) => {
    const matches = anyContains([email], readAddress(q) ?? q.trim());
    const [page, [counts], queued, trouble] = await Promise.all([
      db()
        .select()
        .from(subscribers)
        .where(and(isCurrent(), matches))
        .orderBy(email)
        .limit(limit)
        .offset(offset),
      db()
        .select({
          total: countWhere(matches),
          confirmed: countWhere(isNotNull(confirmedAt)),
          unconfirmed: countWhere(sql`${confirmedAt} is null`),
        })
        .from(subscribers)
        .where(isCurrent()),
      db().$count(outbox, eq(outbox.destination, SUBSCRIBER_MAIL.destination)),
      mailTrouble.readFresh(db()),
    ]);
    return { subscribers: page, ...counts!, queued, trouble: queued > 0 ? trouble : null };
  }),

  implement(exportSubscribers, async () => {
    const confirmed = await db()
      .select({ email, confirmedAt })
      .from(subscribers)
      .where(isNotNull(confirmedAt))
      .orderBy(email);
    const rows = confirmed.map((row) => [row.email, new Date(row.confirmedAt!).toISOString()]);
    return csvResponse('subscribers.csv', ['email', 'confirmed_at'], rows);
  }),

  implement(removeSubscriber, async ({ params }) => {
    if (!(await deleteSubscriber(eq(id, params.id)))) throw notFound('subscriber');
  }),
];
