import { z } from 'zod';
import { db, lock, transaction } from '@/lib/platform/database/client';
import { Problem } from '@/lib/platform/http/problem';
import { hashToken, newToken, seal, unseal } from '@/lib/platform/secrets';
import { defineSetting } from '@/lib/platform/settings';
import { hashPassword } from './passwords';
import { addUser, anyUserExists } from './users';

const sealedToken = defineSetting('setup-token', z.string().nullish());

async function setupToken(): Promise<string> {
  const chosen = process.env.KOGUT_SETUP_TOKEN?.trim();
  if (chosen) return chosen;
  return transaction(async (tx) => {
    await lock(tx, 'setup');
    const stored = await sealedToken.readFresh(tx);
    if (stored) return z.string().parse(unseal(stored));
    const token = newToken('');
    await sealedToken.write(tx, seal(token));
    return token;
  });
}

export async function needsSetup(): Promise<boolean> {
  return !(await anyUserExists(db()));
}

/** Where the first account is made, or null once it exists. */
export async function setupLink(base: string): Promise<string | null> {
  if (!(await needsSetup())) return null;
  return new URL(`/setup?token=${encodeURIComponent(await setupToken())}`, base).href;
}

export async function createFirstAccount(given: { token: string; email: string; password: string }) {
  const alreadySetUp = new Problem(409, 'the first account exists already; sign in instead');
  if (!(await needsSetup())) throw alreadySetUp;
  // Comparing hashes keeps the time taken from telling how much of the token was right.
  if (hashToken(given.token) !== hashToken(await setupToken())) {
    throw new Problem(403, 'the setup token is wrong; use the link that kogut printed when it started');
  }
  const passwordHash = await hashPassword(given.password);
  return transaction(async (tx) => {
    await lock(tx, 'setup');
    if (await anyUserExists(tx)) throw alreadySetUp;
    await sealedToken.write(tx, null);
    return addUser(tx, { email: given.email, role: 'admin', passwordHash });
  });
}
