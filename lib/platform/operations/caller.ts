import { word } from '../fields';

export const ROLES = ['admin', 'editor', 'viewer'] as const;
export const role = word(ROLES);
export type Role = (typeof ROLES)[number];

export const SCOPES = ['read', 'write', 'deploy', 'mcp', 'ping', 'agent'] as const;
export const scope = word(SCOPES);
export type Scope = (typeof SCOPES)[number];

interface Identity {
  id: string;
  /** For timelines: an email, `token "label"` or `service account "name"`. */
  name: string;
  /** The projects it is limited to, or null for all. */
  projectIds: string[] | null;
}

export type Caller =
  // Behind forward auth there is no session of kogut's own, and so no hash.
  | (Identity & { kind: 'session'; role: Role; sessionHash: string | null })
  | (Identity & { kind: 'key'; role: Role })
  | (Identity & { kind: 'token'; scope: Scope });

/**
 * Who may call an operation. `session` is any signed-in person, `admin` an admin's session, `ping` also any
 * writer, and `deploy` a token of that scope or the key of a service account that may write.
 */
export type Access = 'anyone' | 'session' | 'read' | 'ping' | 'deploy' | 'write' | 'admin';

export function roleMay(role: Role, access: Access): boolean {
  return access === 'admin'
    ? role === 'admin'
    : (access !== 'write' && access !== 'ping') || role !== 'viewer';
}

/** Whether a program may send what tokens of one narrow scope are made for. */
export function maySend(caller: Caller, scope: 'deploy' | 'agent'): boolean {
  if (caller.kind === 'key') return roleMay(caller.role, 'write');
  return caller.kind === 'token' && caller.scope === scope;
}

/** Why the caller may not, or null when it may. */
export function refusal(caller: Caller, access: Access): string | null {
  if (access === 'anyone') return null;
  if (access === 'deploy') return maySend(caller, access) ? null : 'this needs a token with the deploy scope';
  if (caller.kind === 'session') return roleMay(caller.role, access) ? null : 'only admins can do this';
  if (access === 'session' || access === 'admin') return 'this needs a signed-in person, not a token';
  if (caller.kind === 'key')
    return roleMay(caller.role, access) ? null : 'this needs a service account with the editor role';
  const allowed = caller.scope === access || caller.scope === 'write';
  return allowed ? null : `this needs a token with the ${access} scope`;
}

export function may(caller: Caller, access: Access): boolean {
  return refusal(caller, access) === null;
}

export function reaches(caller: Caller, projectId: string): boolean {
  return caller.projectIds?.includes(projectId) ?? true;
}
