import { eq } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import { Problem } from '@/lib/platform/http/problem';
import { assertPasswordsOn } from './methods/settings';
import { passwordMatches } from './passwords';
import { users } from './schema';
import { startSession } from './sessions';
import { findUser } from './users';

export async function signInWithPassword(email: string, password: string, responseHeaders: Headers) {
  await assertPasswordsOn();
  const refused = new Problem(401, 'wrong email or password');
  const user = await findUser(email);
  const matches = await passwordMatches(password, user?.passwordHash ?? null);
  if (!user || !matches) throw refused;
  await startSession(user.id, responseHeaders);

  // A reset that ran meanwhile ended every session but this one. A refusal never sends its cookie.
  const [current] = await db().select().from(users).where(eq(users.id, user.id)).for('share');
  if (current?.passwordHash !== user.passwordHash) throw refused;
  return user;
}
