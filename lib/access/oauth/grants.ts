import { and, desc, eq, gt, isNull, lte, notInArray, or, type SQL } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { notFound } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import { may, type Caller } from '@/lib/platform/operations/caller';
import { recordAudit } from '../record-audit';
import { users } from '../schema';
import { domainOf } from './client-document';
import type { GrantRow } from './contracts';
import { destinationOf } from './redirects';
import { oauthClients, oauthGrants, oauthTokens } from './schema';

export type Grant = typeof oauthGrants.$inferSelect;

const WAITING_CLIENT_MS = 7 * DAY;
// Agents keep their registration, and come back with it long after a grant has ended.
const IDLE_CLIENT_MS = 365 * DAY;

export const agentName = (email: string, clientName: string) => `${email} through ${clientName}`;

/** Everyone's for an admin who may manage people, and otherwise one's own. */
function managedBy(caller: Caller): SQL | undefined {
  return may(caller, 'admin') && !caller.projectIds ? undefined : eq(oauthGrants.userId, caller.id);
}

export async function listGrants(caller: Caller): Promise<GrantRow[]> {
  const rows = await db()
    .select({ grant: oauthGrants, email: users.email })
    .from(oauthGrants)
    .innerJoin(users, eq(users.id, oauthGrants.userId))
    .where(and(gt(oauthGrants.expiresAt, now()), managedBy(caller)))
    .orderBy(desc(oauthGrants.createdAt), oauthGrants.id);
  return rows.map(({ grant, email }) => ({
    id: grant.id,
    name: grant.clientName,
    domain: domainOf(grant.clientId),
    destination: destinationOf(grant.redirectUri),
    email,
    own: grant.userId === caller.id,
    createdAt: grant.createdAt,
    lastUsedAt: grant.lastUsedAt,
  }));
}

async function endWhere(tx: Database, condition: SQL | undefined): Promise<boolean> {
  const { count } = await tx.delete(oauthGrants).where(condition);
  if (count > 0) await invalidate(tx, null, ['settings']);
  return count > 0;
}

export async function endGrant(tx: Database, caller: Caller, id: string): Promise<void> {
  if (!(await endWhere(tx, and(eq(oauthGrants.id, id), managedBy(caller))))) throw notFound('grant');
}

export async function endGrantsOf(tx: Database, userId: string): Promise<void> {
  await endWhere(tx, eq(oauthGrants.userId, userId));
}

/** An end that no operation causes, and which must therefore write its own audit entry. */
export async function endByProtocol(tx: Database, grant: Grant, text: string): Promise<undefined> {
  const [user] = await tx.select({ email: users.email }).from(users).where(eq(users.id, grant.userId));
  await endWhere(tx, eq(oauthGrants.id, grant.id));
  await recordAudit(tx, { actor: agentName(user!.email, grant.clientName), action: 'endGrant', text });
}

export async function pruneGrants(): Promise<void> {
  await db().delete(oauthGrants).where(lte(oauthGrants.expiresAt, now()));
  await db().delete(oauthTokens).where(lte(oauthTokens.expiresAt, now()));
  const { id, allowedAt, seenAt } = oauthClients;
  const isStale = or(
    and(isNull(allowedAt), lte(seenAt, now() - WAITING_CLIENT_MS)),
    lte(allowedAt, now() - IDLE_CLIENT_MS),
  );
  const inUse = db().select({ id: oauthGrants.clientId }).from(oauthGrants);
  await db()
    .delete(oauthClients)
    .where(and(isStale, notInArray(id, inUse)));
}
