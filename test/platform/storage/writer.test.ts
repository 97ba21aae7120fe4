import { bigint, pgTable, text } from 'drizzle-orm/pg-core';
import { beforeEach, expect, test } from 'vitest';
import { setClock } from '@/lib/platform/clock';
import { closeDatabase, db, transaction } from '@/lib/platform/database/client';
import { DAY, HOUR } from '@/lib/platform/duration';
import { registry } from '@/lib/platform/metrics';
import { laidOut } from '@/lib/platform/storage/layout';
import { marksPart, readMarks, takeMarks } from '@/lib/platform/storage/marks';
import { dropPartitionsBefore, ensurePartitions } from '@/lib/platform/storage/partitions';
import { pruneReceipts } from '@/lib/platform/storage/receipts';
import { into } from '@/lib/platform/storage/sink';
import { write } from '@/lib/platform/storage/writer';
import { useDatabase } from '../../support/database';

useDatabase({ perTest: true });

const NOW = Date.UTC(2027, 0, 10, 12);
const ALWAYS = { from: 0, to: NOW + 1 };

const memos = laidOut(pgTable('memos', { ts: bigint({ mode: 'number' }), body: text() }), {
  partitionBy: { column: 'ts', spanMs: DAY },
});
const sink = {
  name: 'memos',
  sizeOf: (row) => row.size ?? 1,
  partitions: { table: memos, timeOf: (row) => row.ts },
  insert: (sql, rows) => sql`
    insert into memos select * from unnest(${rows.map((row) => row.ts)}::bigint[], ${rows.map((row) => row.body)}::text[])`,
};

const memo = (body, rest = {}) => into(sink, [{ ts: NOW, body, ...rest }]);
const mark = (data) => marksPart('memos', [{ bucket: NOW, data: Buffer.from(data) }]);
const stored = async () => (await db().select().from(memos)).map((row) => row.body).sort();
const texts = (marks) => marks.map(({ data }) => data.toString()).sort();
const commits = async () =>
  (await registry.getSingleMetric('kogut_writer_commits_total').get()).values[0].value;

beforeEach(async () => {
  setClock(() => NOW);
  await db().$client`create table memos (ts bigint not null, body text) partition by range (ts)`;
});

test('requests that wait together share one commit', async () => {
  const before = await commits();
  await Promise.all(Array.from({ length: 200 }, (_, i) => write([memo(`memo ${i}`)])));
  expect(await stored()).toHaveLength(200);
  expect((await commits()) - before).toBe(1);
});

test('a bad row fails its whole request and no other', async () => {
  const results = await Promise.allSettled(
    ['a', 'b', 'nul \0', 'c', 'd'].map((body) =>
      write([mark(body), memo('with'), memo(body)], `receipt ${body}`),
    ),
  );
  expect(results.map((result) => result.value ?? result.reason.status)).toEqual([
    'written',
    'written',
    422,
    'written',
    'written',
  ]);
  expect(await stored()).toEqual(['a', 'b', 'c', 'd', 'with', 'with', 'with', 'with']);
  expect(texts(await readMarks(db(), 'memos', ALWAYS))).toEqual(['a', 'b', 'c', 'd']);
});

test('a resend writes nothing, in the same batch or a later one, until its receipt expires', async () => {
  const together = await Promise.all([
    write([memo('a')], 'r'),
    write([memo('a')], 'r'),
    write([memo('b')], 's'),
  ]);
  expect(together).toEqual(['written', 'repeated', 'written']);
  setClock(() => NOW + 11 * HOUR);
  await pruneReceipts();
  expect(await write([memo('a')], 'r')).toBe('repeated');
  expect(await stored()).toEqual(['a', 'b']);
  setClock(() => NOW + 13 * HOUR);
  await pruneReceipts();
  expect(await write([memo('a')], 'r')).toBe('written');
});

test('a full queue answers 503 with Retry-After, and takes requests again once it drains', async () => {
  const large = (body) => write([memo(body, { size: 40 * 2 ** 20 })]);
  const [, refusal] = await Promise.all([large('a'), large('b').catch((problem) => problem.toResponse())]);
  expect([refusal.status, refusal.headers.get('retry-after')]).toEqual([503, '1']);
  await large('c');
  expect(await stored()).toEqual(['a', 'c']);
});

test('a lost database answers 503 with Retry-After, and writing resumes when it returns', async () => {
  const url = process.env.DATABASE_URL;
  await closeDatabase();
  process.env.DATABASE_URL = Object.assign(new URL(url), { pathname: 'dropped_database' }).href;
  const refusal = await write([memo('a')], 'r').catch((problem) => problem.toResponse());
  expect([refusal.status, refusal.headers.get('retry-after')]).toEqual([503, '5']);
  await closeDatabase();
  process.env.DATABASE_URL = url;
  expect(await write([memo('a')], 'r')).toBe('written');
});

test('the far future is refused', async () => {
  await expect(write([memo('a', { ts: NOW + 2 * HOUR })])).rejects.toMatchObject({ status: 422 });
});

test('partitions are made once by racing callers, while another transaction is writing', async () => {
  await write([memo('today')]);
  await transaction(async (busy) => {
    await busy.insert(memos).values({ ts: NOW, body: 'uncommitted' });
    const racing = [1, 2, 3].map(() =>
      transaction((tx) => ensurePartitions(tx, memos, [NOW - DAY, NOW - 2 * DAY])),
    );
    await Promise.all([...racing, write([memo('old', { ts: NOW - DAY })])]);
  });
  expect(await stored()).toEqual(['old', 'today', 'uncommitted']);
});

test('expiry drops whole partitions, and gives way to a busy table', async () => {
  await write([memo('today'), memo('yesterday', { ts: NOW - DAY })]);
  await transaction(async (busy) => {
    await busy.select().from(memos);
    await dropPartitionsBefore(memos, NOW + 1);
  });
  expect(await stored()).toEqual(['today', 'yesterday']);
  await dropPartitionsBefore(memos, NOW + 1);
  expect(await stored()).toEqual(['today']);
});

test('several workers may drop the same partitions at once', async () => {
  const days = Array.from({ length: 20 }, (_, i) => NOW - i * DAY);
  await write(days.map((ts) => memo(ts === NOW ? 'today' : 'old', { ts })));
  await Promise.all([1, 2, 3].map(() => dropPartitionsBefore(memos, NOW)));
  await dropPartitionsBefore(memos, NOW);
  expect(await stored()).toEqual(['today']);
});

test('only marks that were seen are cleared, and only by a commit', async () => {
  await write([mark('seen')]);
  const failing = transaction(async (tx) => {
    await takeMarks(tx, 'memos', NOW + 1, 1000);
    throw new Error('rolling up failed');
  });
  await expect(failing).rejects.toThrow('rolling up failed');
  await transaction(async (tx) => {
    expect(texts(await takeMarks(tx, 'memos', NOW + 1, 1000))).toEqual(['seen']);
    await write([mark('meanwhile')]);
  });
  expect(texts(await readMarks(db(), 'memos', ALWAYS))).toEqual(['meanwhile']);
});
