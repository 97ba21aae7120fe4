import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, expect, test, vi } from 'vitest';
import { backUp } from '@/cli/backup/back-up';
import { runBackup, runRestore } from '@/cli/backup/commands';
import { migrateDatabase } from '@/cli/database';
import { logBatches } from '@/lib/logs/schema';
import { setClock } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { dropPartitionsBefore, ensurePartitions } from '@/lib/platform/storage/partitions';
import { databaseForTest, folderForTest } from '../cli/support';
import { logsExport } from '../logs/send';
import { useKogut } from '../support/kogut';
import { createFolder } from '../support/process';
import {
  emptyDatabase,
  expectRecordedAnswers,
  putBack,
  recordOf,
  whileWebIsStopped,
} from '../support/released';

const kogut = useKogut({ worker: false, setUp: false });
const record = recordOf('0.2.0');
const folder = createFolder();
const FILE = join(folder.path, 'kogut.backup');
afterAll(folder.remove);

/** Runs a command in this process, without its output. */
async function run(command, file, env = {}) {
  const silenced = [vi.spyOn(console, 'log'), vi.spyOn(process.stdout, 'write')];
  for (const spy of silenced) spy.mockReturnValue(true);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  try {
    await command(file, {});
  } finally {
    for (const spy of silenced) spy.mockRestore();
    vi.unstubAllEnvs();
  }
}

/** Every row, sequence, partition, index and constraint, less what belongs to one server. */
async function contentsOf(sql) {
  const tables = await sql`
    select tablename from pg_tables
    where schemaname = 'public' and tablename not in ('events', 'workers', 'worker_calls')`;
  const selects = tables.map(
    ({ tablename }) => `select '${tablename} ' || (to_jsonb(t) - 'arrival')::text from only ${tablename} t`,
  );
  const lines = await sql.unsafe(`
    select format('%s %s', sequencename, last_value) as line from pg_sequences where schemaname = 'public'
    union all select format('%s %s', relname, pg_get_expr(relpartbound, oid)) from pg_class
      where relnamespace = 'public'::regnamespace and relkind in ('r', 'p')
    union all select indexdef from pg_indexes where schemaname = 'public'
    union all select format('%s %s', conname, pg_get_constraintdef(oid)) from pg_constraint where contype = 'f'
    union all ${selects.join(' union all ')}`);
  return lines.map(({ line }) => line).sort();
}

test("an older kogut's backup comes back as that database would be after migrating, and works", async () => {
  await whileWebIsStopped(kogut, async () => {
    await putBack('0.2.0', 5);
    await db().$client`create table orders as select 'of another program' as note`;
    await run(runBackup, FILE);
    await db().$client`drop table orders`;
    await migrateDatabase(process.env.DATABASE_URL);
    const before = await contentsOf(db().$client);
    expect(before.length).toBeGreaterThan(500);
    await emptyDatabase();
    await run(runRestore, FILE);
    expect(await contentsOf(db().$client)).toEqual(before);
  });
  expect(readdirSync(folder.path)).toEqual(['kogut.backup']);
  expect(statSync(FILE).mode & 0o777).toBe(0o600);

  setClock(() => record.readAt);
  await expectRecordedAnswers(kogut, record, 'after the restore');
  const [admin, agent] = ['admin', 'agent'].map((caller) => kogut.client(record.credentials[caller]));
  const tail = async (query) => (await admin.get(`/api/v1/logs/tail?project=default${query}`)).body;
  expect(await db().$client`select from log_batches where arrival is not null`).toHaveLength(0);
  const { cursor } = await tail('');
  expect((await agent.post('/v1/logs', logsExport([{ body: 'restored' }]))).status).toBe(200);
  expect((await tail(`&cursor=${cursor}`)).entries).toMatchObject([{ body: 'restored' }]);
});

test('a backup is of one moment, while rows and partitions come and go', async () => {
  const sql = db().$client;
  const before = await contentsOf(sql);
  let backingUp;
  // Holding one partition stops the backup after it has taken its snapshot.
  await transaction(async (tx) => {
    await tx.$client`lock table check_chunks_1797638400`;
    backingUp = run(runBackup, FILE);
    await expect
      .poll(
        () => sql`select from pg_locks where relation = 'check_chunks_1797638400'::regclass and not granted`,
      )
      .toHaveLength(1);
    await sql`delete from tokens`;
    await transaction((other) => ensurePartitions(other, logBatches, [record.readAt - 9 * DAY]));
    await dropPartitionsBefore(logBatches, record.readAt + DAY);
  });
  await backingUp;

  const target = await databaseForTest({ migrated: false });
  await run(runRestore, FILE, target.env);
  expect(await contentsOf(target.sql)).toEqual(before);
});

test('a restore that is refused or fails leaves nothing behind', async () => {
  const target = await databaseForTest({ migrated: false });
  const whole = readFileSync(FILE);
  const edited = (from, to) =>
    gzipSync(Buffer.from(gunzipSync(whole).toString('latin1').replace(from, to), 'latin1'));
  const flipped = Buffer.from(whole);
  flipped[whole.length >> 1] ^= 1;
  const path = join(folderForTest(), 'odd.backup');

  for (const [bytes, refusal] of [
    [whole.subarray(0, whole.length >> 1), 'damaged or cut short'],
    [whole.subarray(0, -4), 'damaged or cut short'],
    [gzipSync(gunzipSync(whole).subarray(0, -4)), 'damaged or cut short'],
    [Buffer.concat([whole, whole]), 'damaged or cut short'],
    [flipped, 'damaged or cut short'],
    ['', 'is not a backup of kogut'],
    [gzipSync('-- PostgreSQL database dump'), 'is not a backup of kogut'],
    [edited('backup\n\x01', 'backup\n\x02'), 'format 2, of a newer kogut'],
    [edited(/"migration":"\d{4}/, '"migration":"9999'), 'is newer than this kogut'],
    [edited('{"name":"vital_totals"', '{"name":"vital_totalz"'), '"vital_totalz" does not exist'],
  ]) {
    writeFileSync(path, bytes);
    await expect(run(runRestore, path, target.env)).rejects.toThrow(refusal);
  }
  await expect(run(runRestore, `${path}.gone`, target.env)).rejects.toThrow('there is no file at');
  for (const [KOGUT_SECRET, refusal] of [
    ['another', 'KOGUT_SECRET is not the one of this backup'],
    [undefined, 'KOGUT_SECRET is not set'],
  ]) {
    await expect(run(runRestore, FILE, { ...target.env, KOGUT_SECRET })).rejects.toThrow(refusal);
  }
  expect(await target.sql`select from pg_tables where schemaname in ('public', 'drizzle')`).toHaveLength(0);
  await expect(run(runBackup, path, target.env)).rejects.toThrow('holds no kogut');

  const before = await contentsOf(db().$client);
  await expect(run(runRestore, FILE)).rejects.toThrow('holds a kogut already');
  expect(await contentsOf(db().$client)).toEqual(before);
});

test('a backup replaces only a backup, and only once it is whole', async () => {
  const earlier = readFileSync(FILE);
  function interrupt(share) {
    if (share > 0.5) throw new Error('interrupted');
  }
  await expect(backUp(process.env.DATABASE_URL, FILE, interrupt)).rejects.toThrow('interrupted');
  expect(readdirSync(folder.path)).toEqual(['kogut.backup']);
  expect(readFileSync(FILE).equals(earlier)).toBe(true);

  const other = join(folderForTest(), 'kogut.toml');
  writeFileSync(other, '[server]');
  await expect(run(runBackup, other)).rejects.toThrow('exists and is not a backup of kogut');
  await expect(run(runBackup, folder.path)).rejects.toThrow('exists and is not a backup of kogut');
  await expect(run(runBackup, join(folder.path, 'no/file'))).rejects.toThrow('cannot write to');
});
