import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { resetPassword } from '@/lib/access/reset-password';
import { closeDatabase } from '@/lib/platform/database/client';
import { claimDataDirectory, resolveDataDirectory } from './data-directory';
import { prepareDatabase } from './database';
import { privateDatabaseUrl, startPostgres, type PrivatePostgres } from './postgres/server';

/** Works on the private database: the one that a running kogut has open, or one started for the purpose. */
async function onPrivateDatabase<T>(data: string, work: () => Promise<T>): Promise<T> {
  if (!existsSync(join(data, 'postgres')))
    throw new Error(`there is no kogut data in ${data}; name its folder with --data, or set DATABASE_URL`);
  const claim = await claimDataDirectory(data);
  let postgres: PrivatePostgres | undefined;
  try {
    if (claim) postgres = await startPostgres(data);
    process.env.DATABASE_URL = privateDatabaseUrl(data);
    delete process.env.DATABASE_DIRECT_URL;
    return await work();
  } finally {
    await postgres?.stop();
    await claim?.stop();
  }
}

export async function runResetPassword(email: string, flags: { data?: string; stdin?: boolean }) {
  const chosen = flags.stdin ? (await text(process.stdin)).replace(/\r?\n$/, '') : undefined;
  async function reset() {
    await prepareDatabase();
    return resetPassword(email, chosen).finally(closeDatabase);
  }
  const password = await (process.env.DATABASE_URL
    ? reset()
    : onPrivateDatabase(resolveDataDirectory(flags.data), reset));
  console.log(
    flags.stdin ? `The password of ${email} is changed.` : `New password for ${email}: ${password}`,
  );
}
