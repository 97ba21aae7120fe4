import { and, eq } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { lock, transaction, type Database } from '@/lib/platform/database/client';
import type { User } from '../adapter';
import {
  ADMISSION_LOCK,
  isUnproven,
  provision,
  refreshRole,
  userWithEmail,
  whyNotEnter,
} from '../methods/admit';
import type { Refusal } from '../methods/refusals';
import { rulesAdmit, type Claims } from '../methods/rules';
import type { Provider } from '../methods/settings';
import { accounts, users } from '../schema';

async function linkedUser(tx: Database, issuer: string, subject: string): Promise<User | undefined> {
  const [found] = await tx
    .select({ user: users })
    .from(accounts)
    .innerJoin(users, eq(users.id, accounts.userId))
    .where(and(eq(accounts.provider, issuer), eq(accounts.providerAccountId, subject)));
  return found?.user;
}

async function welcomeBack(tx: Database, user: User, provider: Provider, claims: Claims) {
  if (isUnproven(user) && claims.verified && claims.email === user.email) {
    await tx
      .update(users)
      .set({ emailVerified: new Date(now()) })
      .where(eq(users.id, user.id));
  } else if (isUnproven(user) && user.source === 'file') {
    // What the file grants is meant for the owner of the address.
    return 'unverified';
  }
  return whyNotEnter(user, rulesAdmit(provider, claims)) ?? user;
}

async function meet(tx: Database, provider: Provider, claims: Claims): Promise<User | Refusal> {
  const admitted = rulesAdmit(provider, claims);
  const user = await userWithEmail(tx, claims.email);
  if (!claims.verified && (user || !admitted)) return 'unverified';
  if (!user) return admitted ? provision(tx, provider, claims) : 'not-allowed';
  return whyNotEnter(user, admitted) ?? (isUnproven(user) ? 'claimed' : user);
}

/** The account that a provider's `subject` may enter. It is tied to the issuer, so a provider can be renamed. */
export function admitFromProvider(
  provider: Provider,
  subject: string,
  claims: Claims,
): Promise<User | Refusal> {
  return transaction(async (tx) => {
    await lock(tx, ADMISSION_LOCK);
    const linked = await linkedUser(tx, provider.issuer, subject);
    const user = await (linked ? welcomeBack(tx, linked, provider, claims) : meet(tx, provider, claims));
    if (typeof user === 'string') return user;
    if (!linked) {
      const identity = { type: 'oidc', provider: provider.issuer, providerAccountId: subject };
      await tx.insert(accounts).values({ userId: user.id, ...identity });
    }
    await refreshRole(tx, user, provider, claims);
    return user;
  });
}
