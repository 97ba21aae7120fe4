import { eq } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';
import type { User } from '../adapter';
import { setRoleFromProvider } from '../people/change';
import { recordAudit } from '../record-audit';
import { users } from '../schema';
import type { Admission } from './fields';
import type { Refusal } from './refusals';
import { roleFor, type Claims } from './rules';

/** Held while an outside identity is matched to an account, so that two first visits make one. */
export const ADMISSION_LOCK = 'admission';

export async function userWithEmail(database: Database, email: string): Promise<User | undefined> {
  const [user] = await database.select().from(users).where(eq(users.email, email));
  return user;
}

/** Its address was only ever claimed, so whoever holds the account may not own the address. */
export function isUnproven(user: User): boolean {
  return user.provisioned && !user.emailVerified;
}

/** Why an account may not be entered. One that an admin or the file made needs no rule. */
export function whyNotEnter(user: User, admittedByRules: boolean): Refusal | null {
  if (user.archivedAt !== null) return 'removed';
  return admittedByRules || !user.provisioned || user.source === 'file' ? null : 'not-allowed';
}

export async function provision(tx: Database, rules: Admission, claims: Claims): Promise<User> {
  const [user] = await tx
    .insert(users)
    .values({
      email: claims.email,
      emailVerified: claims.verified ? new Date(now()) : null,
      role: roleFor(rules, claims),
      provisioned: true,
    })
    .returning();
  await invalidate(tx, null, ['settings']);
  const text = `got an account as ${user!.role} on first signing in`;
  await recordAudit(tx, { actor: claims.email, action: 'createUser', text });
  return user!;
}

export function roleIsStale(user: User, rules: Admission, claims: Claims): boolean {
  return user.source !== 'file' && roleFor(rules, claims, user.role) !== user.role;
}

export async function refreshRole(tx: Database, user: User, rules: Admission, claims: Claims): Promise<void> {
  if (!roleIsStale(user, rules, claims)) return;
  const role = await setRoleFromProvider(tx, user.id, roleFor(rules, claims, user.role));
  if (role === user.role) return;
  const text = `went from ${user.role} to ${role} through their groups`;
  await recordAudit(tx, { actor: user.email, action: 'changeUser', text });
}
