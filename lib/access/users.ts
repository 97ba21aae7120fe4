import { and, asc, eq, isNotNull, isNull } from 'drizzle-orm';
import { db, type Database } from '@/lib/platform/database/client';
import { invalid, notFound } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import type { Role } from '@/lib/platform/operations/caller';
import type { User } from './adapter';
import type { UserRow } from './contracts';
import { limitNamer } from './people/limits';
import { users } from './schema';

export const isActive = isNull(users.archivedAt);

function toRow(user: User, projects: string[] | null): UserRow {
  const { id, email, role, createdAt, source, passwordHash, passwordInFile } = user;
  const password = passwordInFile ? 'file' : passwordHash ? 'set' : 'none';
  return { id, email, role, createdAt, projects, password, managed: source === 'file' };
}

export async function describeUser(database: Database, user: User): Promise<UserRow> {
  return toRow(user, (await limitNamer(database))(user.projectIds));
}

export async function listUsers(): Promise<UserRow[]> {
  const namesOf = await limitNamer(db());
  const all = await db().select().from(users).where(isActive).orderBy(asc(users.email));
  return all.map((user) => toRow(user, namesOf(user.projectIds)));
}

export async function findUser(email: string) {
  const [user] = await db()
    .select()
    .from(users)
    .where(and(isActive, eq(users.email, email)));
  return user;
}

export async function requireUser(id: string): Promise<User> {
  const [user] = await db()
    .select()
    .from(users)
    .where(and(isActive, eq(users.id, id)));
  if (!user) throw notFound('person');
  return user;
}

/** A person who left the file returns with their id, and with what is given here. */
export async function addUser(
  tx: Database,
  user: { email: string; role: Role; passwordHash: string | null; projectIds?: string[] | null },
): Promise<UserRow> {
  const [added] = await tx
    .insert(users)
    .values(user)
    .onConflictDoUpdate({
      target: users.email,
      set: {
        projectIds: null,
        ...user,
        source: 'panel',
        provisioned: false,
        passwordInFile: false,
        archivedAt: null,
      },
      setWhere: isNotNull(users.archivedAt),
    })
    .returning();
  if (!added) throw invalid('email', 'already has an account', 409);
  await invalidate(tx, null, ['settings']);
  return describeUser(tx, added);
}
