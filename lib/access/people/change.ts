import { and, eq, isNull } from 'drizzle-orm';
import { lock, type Database } from '@/lib/platform/database/client';
import { notFound, ownedByFile, Problem } from '@/lib/platform/http/problem';
import type { Role } from '@/lib/platform/operations/caller';
import { users } from '../schema';
import { describeUser, isActive } from '../users';
import { announceRights } from './limits';

/** Held by whatever could take away an admin, so that two cannot each count on the other. */
export const PEOPLE_LOCK = 'people';

export interface Rights {
  role?: Role | undefined;
  projectIds?: string[] | null | undefined;
}

/** The admins who are limited to no projects, and so can manage people. */
export async function fullAdminIds(tx: Database): Promise<string[]> {
  const admins = await tx
    .select({ id: users.id })
    .from(users)
    .where(and(isActive, eq(users.role, 'admin'), isNull(users.projectIds)));
  return admins.map(({ id }) => id);
}

async function lockUser(tx: Database, id: string) {
  await lock(tx, PEOPLE_LOCK);
  const [user] = await tx
    .select()
    .from(users)
    .where(and(isActive, eq(users.id, id)));
  if (!user) throw notFound('person');
  const admins = await fullAdminIds(tx);
  return { user, isLastAdmin: admins.length === 1 && admins[0] === id };
}

function lastAdmin(deed: string): Problem {
  return new Problem(
    409,
    `the last admin of all projects cannot be ${deed}; make someone else an admin first`,
  );
}

export async function changeRights(tx: Database, id: string, wanted: Rights) {
  const { user, isLastAdmin } = await lockUser(tx, id);
  if (user.source === 'file') throw ownedByFile('person');
  const { role = user.role, projectIds = user.projectIds } = wanted;
  if (isLastAdmin && role !== 'admin') throw lastAdmin('given another role');
  if (isLastAdmin && projectIds) throw lastAdmin('limited to some');
  await tx.update(users).set({ role, projectIds }).where(eq(users.id, id));
  await announceRights(tx, id);
  return describeUser(tx, { ...user, role, projectIds });
}

export async function removeUser(tx: Database, id: string): Promise<void> {
  const { user, isLastAdmin } = await lockUser(tx, id);
  if (user.source === 'file') throw ownedByFile('person');
  if (isLastAdmin) throw lastAdmin('removed');
  await tx.delete(users).where(eq(users.id, id));
  await announceRights(tx, id);
}

/** Follows a person's groups, unless the file sets the role or they are the last admin. Returns the role in force. */
export async function setRoleFromProvider(tx: Database, id: string, role: Role): Promise<Role> {
  const { user, isLastAdmin } = await lockUser(tx, id);
  if (user.role === role || user.source === 'file' || isLastAdmin) return user.role;
  await tx.update(users).set({ role }).where(eq(users.id, id));
  await announceRights(tx, id);
  return role;
}
