import { asc, eq } from 'drizzle-orm';
import { db, type Database } from '@/lib/platform/database/client';
import { invalid } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import type { Role } from '@/lib/platform/operations/caller';
import { users } from './schema';

const shown = { id: users.id, email: users.email, role: users.role, createdAt: users.createdAt };

export async function listUsers() {
  return db().select(shown).from(users).orderBy(asc(users.email));
}

export async function findUser(email: string) {
  const [user] = await db().select().from(users).where(eq(users.email, email));
  return user;
}

export async function anyUserExists(database: Database): Promise<boolean> {
  return (await database.select({ id: users.id }).from(users).limit(1)).length > 0;
}

export async function addUser(tx: Database, user: { email: string; role: Role; passwordHash: string }) {
  const [added] = await tx.insert(users).values(user).onConflictDoNothing().returning(shown);
  if (!added) throw invalid('email', 'already has an account', 409);
  await invalidate(tx, null, ['settings']);
  return added;
}
