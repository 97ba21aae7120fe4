import journal from '@/drizzle/meta/_journal.json';
import { errorMessage } from '../errors';
import { log } from '../log';
import { deriveKey } from '../secrets';
import { VERSION } from '../version';
import { db, isDatabaseUnavailable, type Database } from './client';

const OLDEST_MAJOR = 15;
const NEWEST_MIGRATION = Math.max(...journal.entries.map(({ when }) => when));

/** The time stamp of the last migration applied, or null. Refuses a database this program cannot use. */
export async function readSchemaVersion({ $client: sql }: Database): Promise<number | null> {
  const [server] = await sql<[{ major: number; migrated: boolean }]>`
    select current_setting('server_version_num')::int / 10000 as major,
      exists (select from pg_tables where schemaname = 'drizzle' and tablename = '__drizzle_migrations') as migrated`;
  if (server.major < OLDEST_MAJOR)
    throw new Error(`the database is PostgreSQL ${server.major}; kogut needs ${OLDEST_MAJOR} or newer`);
  if (!server.migrated) return null;
  const [{ version }] = await sql<[{ version: number | null }]>`
    select max(created_at) as version from drizzle.__drizzle_migrations`;
  if (version !== null && version > NEWEST_MIGRATION)
    throw new Error(`the database's schema is newer than kogut ${VERSION}; upgrade kogut`);
  return version;
}

export const secretFingerprint = () => deriveKey('fingerprint').toString('hex');

/** Undefined until a process with a secret has met the database. */
export async function storedFingerprint({
  $client: sql,
}: Pick<Database, '$client'>): Promise<string | undefined> {
  const [row] = await sql<{ stored: string }[]>`
    select content ->> 'value' as stored from settings where key = 'secret-fingerprint'`;
  return row?.stored;
}

/** The first secret to meet a database is its secret: any other could not read what that one encrypted. */
export async function assertSecretMatches({ $client: sql }: Database): Promise<void> {
  const fingerprint = secretFingerprint();
  await sql`
    insert into settings (key, content) values ('secret-fingerprint', jsonb_build_object('value', ${fingerprint}::text))
    on conflict do nothing`;
  if ((await storedFingerprint({ $client: sql })) !== fingerprint)
    throw new Error('KOGUT_SECRET does not match this database; set the one it was first used with');
}

/** For web under plain Next.js, which does not migrate, and which reports a lost database on /healthz. */
export async function exitIfDatabaseUnfit(): Promise<void> {
  try {
    const version = await readSchemaVersion(db());
    if (version !== NEWEST_MIGRATION) log.warn('migrations are pending; run kogut migrate or start a worker');
    if (version !== null) await assertSecretMatches(db());
  } catch (err) {
    if (isDatabaseUnavailable(err)) return log.warn({ err }, 'the database is unreachable');
    log.fatal(errorMessage(err));
    process.exit(1);
  }
}
