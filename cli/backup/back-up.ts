import { now } from '@/lib/platform/clock';
import { connect, transaction, withDrizzle, type Database } from '@/lib/platform/database/client';
import { readSchemaVersion, storedFingerprint } from '@/lib/platform/database/fitness';
import { VERSION } from '@/lib/platform/version';
import { liftTimeLimits, listSequences, listTables } from './catalogue';
import { levelAt } from './levels';
import { copyTarget, quoted, type Manifest, type Table } from './manifest';
import type { Watch } from './progress';
import { writeBackupFile } from './write-file';

async function copySnapshot(tx: Database, schemaVersion: number | null, path: string, watch: Watch) {
  const sql = tx.$client;
  const { migration, tables } = levelAt(schemaVersion);
  await sql`set transaction isolation level repeatable read, read only`;
  // Before the first query takes the snapshot: no partition in it can then be dropped, while new ones may come.
  await sql.unsafe(
    `lock table ${tables.map((name) => `only ${quoted(name)}`).join(', ')} in access share mode`,
  );
  await liftTimeLimits(sql);
  if ((await readSchemaVersion(tx)) !== schemaVersion)
    throw new Error('the database was migrated as the backup began; run it again');

  const sizes = await listTables(sql, tables);
  const manifest: Manifest = {
    kogut: VERSION,
    takenAt: new Date(now()).toISOString(),
    migration,
    secretFingerprint: await storedFingerprint(tx),
    sequences: await listSequences(sql, tables),
    tables: [...sizes.keys()],
  };
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 1);
  let done = 0;
  async function* rowsOf(table: Table) {
    const end = done + (sizes.get(table) ?? 0);
    const rows = await sql.unsafe(`copy ${copyTarget(table)} to stdout (format binary)`).readable();
    for await (const chunk of rows as AsyncIterable<Buffer>) {
      watch(done / total);
      done = Math.min(end, done + chunk.length);
      yield chunk;
    }
    done = end;
  }
  await writeBackupFile(path, manifest, rowsOf);
}

/** Writes the database as it is at one moment. It migrates nothing, and holds up no reader or writer. */
export async function backUp(url: string, path: string, watch: Watch): Promise<void> {
  const client = connect(url, { max: 1, query_timeout: 0 });
  const database = withDrizzle(client);
  try {
    const schemaVersion = await readSchemaVersion(database);
    await transaction((tx) => copySnapshot(tx, schemaVersion, path, watch), database);
  } finally {
    await client.end({ timeout: 1 });
  }
}
