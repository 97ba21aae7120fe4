import { eq } from 'drizzle-orm';
import { transaction } from '@/lib/platform/database/client';
import { invalid, Problem } from '@/lib/platform/http/problem';
import { newToken } from '@/lib/platform/secrets';
import { newPassword } from './contracts';
import { endSessionsOf } from './end-sessions';
import { hashPassword } from './passwords';
import { users } from './schema';
import { findUser } from './users';

/** Sets a person's password, a random one unless given, and signs them out everywhere. Returns it. */
export async function resetPassword(email: string, password = newToken('')): Promise<string> {
  const fault = newPassword.safeParse(password).error?.issues[0];
  if (fault) throw invalid('password', fault.message);
  const user = await findUser(email.trim().toLowerCase());
  if (!user) throw new Problem(404, `no account has the email ${email.trim()}`);
  const passwordHash = await hashPassword(password);
  await transaction(async (tx) => {
    await tx.update(users).set({ passwordHash }).where(eq(users.id, user.id));
    await endSessionsOf(tx, user.id);
  });
  return password;
}
