import { join } from 'node:path';
import { ensureDefaultProject } from '@/lib/access/projects';
import { connect, databaseUrl, directDatabaseUrl } from '@/lib/platform/database/client';
import { assertSecretMatches } from '@/lib/platform/database/fitness';
import { migrate, type MigrateOptions } from '@/lib/platform/database/migrate';
import { errorCode, errorMessage } from '@/lib/platform/errors';
import { PACKAGE_ROOT } from './package-root';

const REASONS: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ENOTFOUND: 'the host name is unknown',
  CONNECT_TIMEOUT: 'it did not answer in time',
};

async function assertReachable(variable: string, url: string): Promise<void> {
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new Error(`${variable} must look like postgres://user:password@host:5432/database`);
  // After an unescaped / or ? the driver would take the password for a host, and errors would show it.
  if (/^[^/]*\/\/[^/?@]*:[^/?@]*[/?][^=]*@/.test(url))
    throw new Error(`the password in ${variable} must be percent-encoded`);
  const client = connect(url, { max: 1 });
  const { host, port } = client.options;
  await client`select 1`
    .catch((error: unknown) => {
      const reason = REASONS[errorCode(error) ?? ''] ?? errorMessage(error);
      throw new Error(`cannot connect to the database of ${variable} at ${host[0]}:${port[0]}: ${reason}`);
    })
    .finally(() => client.end({ timeout: 0 }));
}

/** Brings a database to this program's schema, and returns the number of migrations that took. */
export function migrateDatabase(url: string, seed?: MigrateOptions['seed']): Promise<number> {
  return migrate({
    url,
    folder: join(PACKAGE_ROOT, 'drizzle'),
    seed,
    async finish(tx) {
      if (process.env.KOGUT_SECRET) await assertSecretMatches(tx);
      await ensureDefaultProject(tx);
    },
  });
}

export async function assertDatabaseReachable(): Promise<void> {
  await assertReachable('DATABASE_URL', databaseUrl());
  if (process.env.DATABASE_DIRECT_URL) await assertReachable('DATABASE_DIRECT_URL', directDatabaseUrl());
}

/** What every command does before it uses the database. */
export async function prepareDatabase(): Promise<number> {
  await assertDatabaseReachable();
  return migrateDatabase(directDatabaseUrl());
}
