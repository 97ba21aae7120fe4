import { afterEach, expect, test } from 'vitest';
import { db, transaction } from '@/lib/platform/database/client';
import { pruneEvents, publish, subscribe } from '@/lib/platform/live/events';
import { useDatabase } from '../support/database';

useDatabase();
let subscription;
afterEach(() => subscription?.stop());

async function listen() {
  const heard = [];
  subscription = await subscribe('news', ({ keys }) => heard.push(...keys));
  return () => heard;
}

test('a listener hears what is committed on its topic after it came, once', async () => {
  await publish(db(), 'news', null, ['too early']);
  const heard = await listen();
  await publish(db(), 'weather', null, ['another topic']);
  await transaction(async (tx) => {
    await publish(tx, 'news', null, ['rolled back']);
    throw new Error('undo');
  }).catch(() => {});
  await publish(db(), 'news', null, ['first']);
  await expect.poll(heard).toEqual(['first']);
  await publish(db(), 'news', null, ['a "quoted", {odd} key']);
  await expect.poll(heard).toEqual(['first', 'a "quoted", {odd} key']);
});

test('a transaction that began first and commits last is still heard', async () => {
  const heard = await listen();
  await transaction(async (tx) => {
    await publish(tx, 'news', null, ['slow']);
    await publish(db(), 'news', null, ['quick']);
    await expect.poll(heard).toEqual(['quick']);
  });
  await expect.poll(heard).toEqual(['quick', 'slow']);
});

test('an event whose NOTIFY never arrives is found by polling', async () => {
  const heard = await listen();
  await db().$client`insert into events (topic, keys) values ('news', '{silent}')`;
  await expect.poll(heard).toEqual(['silent']);
});

test('listening carries on after every connection is cut', async () => {
  const heard = await listen();
  await db().$client`
    select pg_terminate_backend(pid, 5000) from pg_stat_activity
    where datname = current_database() and pid <> pg_backend_pid()`;
  await expect.poll(() => publish(db(), 'news', null, ['afterwards'])).toBeUndefined();
  await expect.poll(heard).toEqual(['afterwards']);
});

test('pruning keeps recent events', async () => {
  await db().$client`update events set created_at = now() - interval '1 hour'`;
  await publish(db(), 'news', null, ['recent']);
  await pruneEvents();
  expect([...(await db().$client`select keys from events`)]).toEqual([{ keys: ['recent'] }]);
});
