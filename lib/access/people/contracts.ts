import { z } from 'zod';
import { publicId, timestamp } from '@/lib/platform/fields';
import { role } from '@/lib/platform/operations/caller';
import { defineContract } from '@/lib/platform/operations/contract';
import { email, newPassword, userRow } from '../contracts';
import { projectLimit } from './fields';

export const BY_ADMIN = { access: 'admin', instanceWide: true } as const;
export const byId = z.object({ id: publicId });
export const projects = projectLimit.nullish().describe('Ids or names; null stands for all projects');
export const rightsChange = z.strictObject({ role: role.optional(), projects });

export const listUsers = defineContract({
  name: 'listUsers',
  summary: 'The people who can sign in',
  method: 'GET',
  path: '/api/v1/users',
  ...BY_ADMIN,
  output: z.object({ users: z.array(userRow) }),
  live: ['settings'],
});

export const createUser = defineContract({
  name: 'createUser',
  summary: 'Add a person; without a password they can only use single sign-on',
  method: 'POST',
  path: '/api/v1/users',
  ...BY_ADMIN,
  body: z.strictObject({ email, role, password: newPassword.nullish(), projects }),
  output: userRow,
  created: true,
});

export const updateUser = defineContract({
  name: 'updateUser',
  summary: "Change a person's role or projects; what is left out stays",
  method: 'PUT',
  path: '/api/v1/users/{id}',
  ...BY_ADMIN,
  params: byId,
  body: rightsChange,
  output: userRow,
});

export const setUserPassword = defineContract({
  name: 'setUserPassword',
  summary: 'Give a person a new password, and end their sign-ins',
  method: 'PUT',
  path: '/api/v1/users/{id}/password',
  ...BY_ADMIN,
  params: byId,
  body: z.strictObject({ password: newPassword }),
});

export const deleteUser = defineContract({
  name: 'deleteUser',
  summary: 'Remove a person',
  method: 'DELETE',
  path: '/api/v1/users/{id}',
  ...BY_ADMIN,
  params: byId,
});

export const changePassword = defineContract({
  name: 'changePassword',
  summary: 'Change your own password, and end your other sign-ins',
  method: 'PUT',
  path: '/api/v1/auth/password',
  access: 'session',
  body: z.strictObject({ currentPassword: z.string().max(1024), newPassword }),
});

const sessionRow = z.object({
  id: publicId,
  browser: z.string().nullable().describe('Such as "Firefox on Linux"'),
  address: z.string().nullable(),
  startedAt: timestamp,
  lastSeenAt: timestamp,
  current: z.boolean().describe('Whether this request came with it'),
});
export type SessionRow = z.infer<typeof sessionRow>;

export const listSessions = defineContract({
  name: 'listSessions',
  summary: 'Your own account and sign-ins',
  method: 'GET',
  path: '/api/v1/auth/sessions',
  access: 'session',
  output: z.object({
    sessions: z.array(sessionRow),
    projects: userRow.shape.projects,
    password: userRow.shape.password,
  }),
  live: ['settings'],
});

export const endOwnSession = defineContract({
  name: 'endOwnSession',
  summary: 'End one of your own sign-ins',
  method: 'DELETE',
  path: '/api/v1/auth/sessions/{id}',
  access: 'session',
  params: byId,
});

export const endOtherSessions = defineContract({
  name: 'endOtherSessions',
  summary: 'End all your sign-ins but this one',
  method: 'DELETE',
  path: '/api/v1/auth/sessions',
  access: 'session',
});
