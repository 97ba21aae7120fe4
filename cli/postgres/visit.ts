import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { claimDataDirectory } from '../data-directory';
import { privateDatabaseUrl, startPostgres, type PrivatePostgres } from './server';

const MADE_WITH_A_CLUSTER = /^(postgres(-url|-password|-new-\w+)?|programs-.+)$/;

/**
 * Works on the private database: the one that a running kogut has open, or one started for the purpose.
 * A database that `mayCreate` made is removed again when the work fails.
 */
export async function onPrivateDatabase<T>(
  data: string,
  work: () => Promise<T>,
  { mayCreate = false } = {},
): Promise<T> {
  if (!mayCreate && !existsSync(join(data, 'postgres')))
    throw new Error(`there is no kogut data in ${data}; name its folder with --data, or set DATABASE_URL`);
  const claim = await claimDataDirectory(data);
  const before = readdirSync(data);
  let isToBeRemoved = claim !== null && !before.includes('postgres');
  let postgres: PrivatePostgres | undefined;
  try {
    if (claim) postgres = await startPostgres(data);
    process.env.DATABASE_URL = privateDatabaseUrl(data);
    delete process.env.DATABASE_DIRECT_URL;
    const result = await work();
    isToBeRemoved = false;
    return result;
  } finally {
    await postgres?.stop();
    for (const name of isToBeRemoved ? readdirSync(data) : []) {
      if (MADE_WITH_A_CLUSTER.test(name) && !before.includes(name))
        rmSync(join(data, name), { recursive: true, force: true });
    }
    await claim?.stop();
  }
}
