import { eq } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { Problem } from '@/lib/platform/http/problem';
import type { User } from '../adapter';
import { endSessionsOf } from '../end-sessions';
import { endGrantsOf } from '../oauth/grants';
import { hashPassword, passwordMatches } from '../passwords';
import { accounts, users } from '../schema';
import { fullAdminIds } from './change';
import type { UserTable } from './fields';

type FileUser = UserTable & { projectIds: string[] | null };

async function shutOut(tx: Database, userId: string): Promise<void> {
  await endSessionsOf(tx, userId);
  await endGrantsOf(tx, userId);
}

async function defineUser(tx: Database, { email, role, projectIds, password }: FileUser, stored?: User) {
  const storedHash = stored?.passwordHash ?? null;
  const isNewPassword = password && !(storedHash && (await passwordMatches(password, storedHash)));
  const fields = {
    role,
    projectIds,
    passwordHash: isNewPassword ? await hashPassword(password) : storedHash,
    passwordInFile: password !== undefined,
    provisioned: false,
    source: 'file',
    archivedAt: null,
  } as const;
  await tx
    .insert(users)
    .values({ email, ...fields })
    .onConflictDoUpdate({ target: users.email, set: fields });
  if (!stored) return;
  // Whoever came in under this email without proving it must not inherit what the file grants to its owner.
  const isUnproven = stored.provisioned && stored.emailVerified === null;
  if (isUnproven) await tx.delete(accounts).where(eq(accounts.userId, stored.id));
  if (isUnproven || isNewPassword) await shutOut(tx, stored.id);
}

/** Returns whether the file has, or had, any people. The caller holds the people lock. */
export async function syncFileUsers(tx: Database, listed: FileUser[]): Promise<boolean> {
  const stored = new Map((await tx.select().from(users)).map((user) => [user.email, user]));
  const adminsBefore = await fullAdminIds(tx);
  for (const user of listed) {
    await defineUser(tx, user, stored.get(user.email));
    stored.delete(user.email);
  }

  const admins = await fullAdminIds(tx);
  if (adminsBefore.length > 0 && admins.length === 0) {
    throw new Problem(
      409,
      '[[auth.user]] would leave no admin of all projects; keep one with role = "admin"',
    );
  }
  const leaving = [...stored.values()].filter((user) => user.source === 'file' && user.archivedAt === null);
  const anAdminStays = admins.some((id) => !leaving.some((user) => user.id === id));
  for (const { id } of leaving) {
    // An emptied file must not lock everybody out.
    const passesToPanel = !anAdminStays && admins.includes(id);
    await tx
      .update(users)
      .set(passesToPanel ? { source: 'panel', passwordInFile: false } : { archivedAt: now() })
      .where(eq(users.id, id));
    if (!passesToPanel) await shutOut(tx, id);
  }
  return listed.length + leaving.length > 0;
}
