import { text } from 'node:stream/consumers';
import { resetPassword } from '@/lib/access/reset-password';
import { closeDatabase } from '@/lib/platform/database/client';
import { resolveDataDirectory } from './data-directory';
import { prepareDatabase } from './database';
import { onPrivateDatabase } from './postgres/visit';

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
