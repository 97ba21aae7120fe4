import { db, lock, transaction } from '@/lib/platform/database/client';
import type { Caller } from '@/lib/platform/operations/caller';
import type { User } from '../adapter';
import {
  ADMISSION_LOCK,
  isUnproven,
  provision,
  refreshRole,
  roleIsStale,
  userWithEmail,
  whyNotEnter,
} from '../methods/admit';
import type { Refusal } from '../methods/refusals';
import { rulesAdmit, type Claims } from '../methods/rules';
import { signInMethods, type AuthProxy } from '../methods/settings';
import { proxyClaims } from './claims';

// An open stream shows its first request again and again. Those old headers must not undo a removal or a newer role.
const heard = new WeakSet<Request>();

function whyNot(user: User | undefined, proxy: AuthProxy, claims: Claims): Refusal | null {
  const isOpen = proxy.allowedDomains.length + proxy.allowedGroups.length === 0;
  const admitted = isOpen || rulesAdmit(proxy, claims);
  if (!user) return admitted ? null : 'not-allowed';
  return whyNotEnter(user, admitted) ?? (isUnproven(user) ? 'claimed' : null);
}

function bringUpToDate(proxy: AuthProxy, claims: Claims): Promise<User | undefined> {
  return transaction(async (tx) => {
    await lock(tx, ADMISSION_LOCK);
    const user = await userWithEmail(tx, claims.email);
    if (!user) return provision(tx, proxy, claims);
    if (whyNot(user, proxy, claims)) return undefined;
    await refreshRole(tx, user, proxy, claims);
    return userWithEmail(tx, claims.email);
  });
}

/** The person whom the proxy vouches for, or why they may not come in. Null when no proxy speaks. */
export async function proxyVisitor(request: Request): Promise<Caller | Refusal | null> {
  const { proxy } = await signInMethods.read();
  const claims = proxy && proxyClaims(request, proxy);
  if (!proxy || !claims) return null;
  const known = await userWithEmail(db(), claims.email);
  const refusal = whyNot(known, proxy, claims);
  if (refusal) return refusal;

  const mustWrite = !heard.has(request) && (!known || roleIsStale(known, proxy, claims));
  heard.add(request);
  const user = mustWrite ? await bringUpToDate(proxy, claims) : known;
  if (!user) return 'not-allowed';
  const { id, email, role, projectIds } = user;
  return { kind: 'session', id, name: email, role, projectIds, sessionHash: null };
}
