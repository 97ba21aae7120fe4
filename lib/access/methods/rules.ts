import { ROLES, type Role } from '@/lib/platform/operations/caller';
import { email } from '../contracts';
import type { Admission } from './fields';

/** What a provider or a proxy says of a person. */
export interface Claims {
  email: string;
  verified: boolean;
  groups: string[];
}

export function claimedEmail(given: unknown): string | undefined {
  // The Kelvin sign lowers to a plain k, which would make another mailbox's address.
  if (typeof given !== 'string' || given.includes('\u212a')) return undefined;
  return email.safeParse(given).data;
}

const isInAny = (claims: Claims, groups: string[]) => groups.some((group) => claims.groups.includes(group));

export function rulesAdmit(rules: Admission, claims: Claims): boolean {
  const domain = claims.email.slice(claims.email.indexOf('@') + 1);
  return (
    (claims.verified && rules.allowedDomains.includes(domain)) ||
    isInAny(claims, [...rules.allowedGroups, ...rules.adminGroups, ...rules.editorGroups])
  );
}

/** A role that has groups is held only through them. One that has none stays as an admin set it. */
export function roleFor(rules: Admission, claims: Claims, current = rules.defaultRole): Role {
  const groupsOf = { admin: rules.adminGroups, editor: rules.editorGroups, viewer: [] };
  const kept = groupsOf[current].length > 0 ? rules.defaultRole : current;
  return ROLES.find((role) => role === kept || isInAny(claims, groupsOf[role]))!;
}
