import { expect, test } from 'vitest';
import { claimDue } from '@/lib/notify/outbox/claim';
import { db } from '@/lib/platform/database/client';
import { useDatabase } from '../../support/database';

useDatabase();

const queue = (destination, lane, count) => db().$client`
  insert into outbox (project_id, handler, lane, destination, subject, payload, not_before)
  select (select id from projects limit 1), 'any', ${lane}, ${destination}, 'to ' || n, '{}', 0
  from generate_series(1, ${count}::int) n`;

test('an alert is claimed from behind a long queue, though the table was last measured empty', async () => {
  const sql = db().$client;
  await sql`alter table outbox set (autovacuum_enabled = false)`;
  await queue('subscribers', 'bulk', 20);
  await sql`delete from outbox`;
  await sql`analyze outbox`;
  for (let pass = 0; pass < 10; pass++) await claimDue('worker', []);

  await queue('subscribers', 'bulk', 20_000);
  // With the first updates put off, the search passes over each of the second ones, which wait for them.
  await sql`update outbox set not_before = 9e15 where subject <> 'to 20000'`;
  await queue('subscribers', 'bulk', 20_000);
  await queue('team', 'urgent', 1);

  const claimed = await claimDue('worker', []);
  expect(claimed.map(({ destination, subject }) => `${destination} ${subject}`).sort()).toEqual([
    'subscribers to 20000',
    'team to 1',
  ]);
});
