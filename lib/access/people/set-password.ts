import { and, eq } from 'drizzle-orm';
import { transaction } from '@/lib/platform/database/client';
import { invalid, ownedByFile, Problem } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import type { User } from '../adapter';
import { endSessionsOf } from '../end-sessions';
import { endGrantsOf } from '../oauth/grants';
import { hashPassword, passwordMatches } from '../passwords';
import { users } from '../schema';

/** Ends the person's grants, and sign-ins but the kept one. `replacing` is the hash that must still be the stored one. */
export async function setPassword(
  user: User,
  password: string,
  { keptSession = null, replacing }: { keptSession?: string | null; replacing?: string } = {},
): Promise<void> {
  if (user.passwordInFile) throw ownedByFile('password');
  const passwordHash = await hashPassword(password);
  await transaction(async (tx) => {
    const { count } = await tx
      .update(users)
      .set({ passwordHash })
      .where(and(eq(users.id, user.id), replacing ? eq(users.passwordHash, replacing) : undefined));
    if (count === 0) throw new Problem(409, 'the account was changed meanwhile; try again');
    await endSessionsOf(tx, user.id, keptSession);
    await endGrantsOf(tx, user.id);
    await invalidate(tx, null, ['settings']);
  });
}

export async function changeOwnPassword(
  user: User,
  { currentPassword, newPassword }: { currentPassword: string; newPassword: string },
  keptSession: string | null,
): Promise<void> {
  if (!user.passwordHash) throw new Problem(409, 'your account has no password; an admin can set one');
  if (!(await passwordMatches(currentPassword, user.passwordHash)))
    throw invalid('currentPassword', 'is wrong');
  await setPassword(user, newPassword, { keptSession, replacing: user.passwordHash });
}
