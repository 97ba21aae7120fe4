import { readMigrationFiles, type MigrationMeta } from 'drizzle-orm/migrator';
import { connect, lock, transaction, withDrizzle, type Database } from './client';
import { readSchemaVersion } from './fitness';

export interface MigrateOptions {
  url: string;
  folder: string;
  /** For a restore: the database must be empty, and `load` fills it after so many migrations. */
  seed?: { after: number; load: (tx: Database) => Promise<void> };
  /** Runs last, under the same lock. If it throws, nothing has changed. */
  finish: (tx: Database) => Promise<void>;
}

async function createHistory({ $client: sql }: Database): Promise<void> {
  await sql`create schema if not exists drizzle`;
  await sql`
    create table if not exists drizzle.__drizzle_migrations
    (id serial primary key, hash text not null, created_at bigint)`;
}

async function apply({ $client: sql }: Database, migration: MigrationMeta): Promise<void> {
  for (const statement of migration.sql) await sql.unsafe(statement);
  await sql`
    insert into drizzle.__drizzle_migrations (hash, created_at)
    values (${migration.hash}, ${migration.folderMillis})`;
}

/**
 * Applies pending migrations and returns their number. Drizzle's own migrator reads its history before its
 * transaction begins, so two at once collide; here one transaction holds the lock, which a pooler can carry.
 */
export async function migrate({ url, folder, seed, finish }: MigrateOptions): Promise<number> {
  const migrations = readMigrationFiles({ migrationsFolder: folder });
  const client = connect(url, { max: 1, query_timeout: 0 });
  async function applyPending(tx: Database) {
    await tx.$client`set local statement_timeout = 0`;
    await lock(tx, 'migrate');
    const version = await readSchemaVersion(tx);
    if (seed && version !== null)
      throw new Error(
        'this database holds a kogut already; restore into an empty one, or a new --data folder',
      );
    if (version === null) await createHistory(tx);
    const pending = migrations.filter(({ folderMillis }) => folderMillis > (version ?? 0));
    for (const [index, migration] of pending.entries()) {
      await apply(tx, migration);
      if (index + 1 === seed?.after) await seed.load(tx);
    }
    await finish(tx);
    return pending.length;
  }
  return transaction(applyPending, withDrizzle(client)).finally(() => client.end({ timeout: 1 }));
}
