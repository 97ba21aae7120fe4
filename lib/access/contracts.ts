import { z } from 'zod';
import { line, publicId, timestamp } from '@/lib/platform/fields';
import { ROLES, scope, SCOPES } from '@/lib/platform/operations/caller';
import { defineContract } from '@/lib/platform/operations/contract';

export const DEFAULT_PROJECT_ID = 'default';

export const email = line(254)
  .toLowerCase()
  .regex(/^[^\s@]+@[^\s@]+$/, 'must be an email address');
export const newPassword = z
  .string()
  .min(8, 'must be at least 8 characters')
  .max(1024, 'must be at most 1024 characters');
export const projectName = line(64);

const signedInUser = z.object({ email: z.string(), role: z.enum(ROLES) });
const managed = z.boolean().describe('Defined in kogut.toml');
export const userRow = z.object({
  id: publicId,
  email: z.string(),
  role: z.enum(ROLES),
  projects: z.array(z.string()).nullable().describe('The names of those it is limited to, or null for all'),
  password: z.enum(['none', 'set', 'file']),
  managed,
  createdAt: timestamp,
});
export type UserRow = z.infer<typeof userRow>;
export const projectRow = z.object({
  id: z.string(),
  name: z.string(),
  members: z.array(z.string()).nullable().describe("A view's member projects, by id; null for any other"),
  managed: z.boolean().describe('Whether kogut.toml names it'),
  readOnly: z.boolean().describe('Whether it is a view, or the caller reaches it only through one'),
});
export const projectFields = z.strictObject({
  name: projectName,
  members: z
    .array(projectName)
    .min(1, 'must name at least one project')
    .max(100, 'must name at most 100 projects')
    .nullish()
    .describe('Makes it a read-only view over these projects, by name or id'),
});
export const tokenRow = z.object({
  id: publicId,
  label: z.string(),
  scope: z.enum(SCOPES),
  project: z.string().nullable(),
  managed,
  createdAt: timestamp,
  lastUsedAt: timestamp.nullable(),
});

export const getAuth = defineContract({
  name: 'getAuth',
  summary: 'How to sign in, and who is signed in',
  method: 'GET',
  path: '/api/v1/auth',
  access: 'anyone',
  output: z.object({
    needsSetup: z.boolean(),
    user: signedInUser.nullable(),
    password: z.boolean(),
    providers: z.array(z.object({ name: z.string(), url: z.string() })),
    proxy: z.boolean(),
    limited: z.literal(true).optional().describe('The signed-in person is limited to some projects'),
    /** Only for someone whom the proxy signed in: where to sign out of it, if kogut was told. */
    proxySignOut: z.string().nullable().optional(),
  }),
});

export const setUp = defineContract({
  name: 'setUp',
  summary: 'Create the first account and sign in',
  method: 'POST',
  path: '/api/v1/auth/setup',
  access: 'anyone',
  body: z.object({ token: line(1024), email, password: newPassword }),
  output: signedInUser,
  created: true,
});

export const signIn = defineContract({
  name: 'signIn',
  summary: 'Sign in with a password',
  method: 'POST',
  path: '/api/v1/auth/login',
  access: 'anyone',
  body: z.object({ email: line(254).toLowerCase(), password: z.string().max(1024) }),
  output: signedInUser,
});

export const signOut = defineContract({
  name: 'signOut',
  summary: 'End this session',
  method: 'POST',
  path: '/api/v1/auth/logout',
  access: 'session',
});

export const getMe = defineContract({
  name: 'getMe',
  summary: 'The signed-in person',
  method: 'GET',
  path: '/api/v1/auth/me',
  access: 'session',
  output: signedInUser,
});

export const createToken = defineContract({
  name: 'createToken',
  summary: 'Create an API token, which is shown only this once',
  method: 'POST',
  path: '/api/v1/tokens',
  access: 'admin',
  body: z.strictObject({ scope, label: line(100), project: line(64).nullish() }),
  output: z.object({ id: publicId, token: z.string() }),
  created: true,
});

export const revokeToken = defineContract({
  name: 'revokeToken',
  summary: 'Revoke an API token',
  method: 'DELETE',
  path: '/api/v1/tokens/{id}',
  access: 'admin',
  params: z.object({ id: publicId }),
});

export const listProjects = defineContract({
  name: 'listProjects',
  summary: "The caller's projects",
  method: 'GET',
  path: '/api/v1/projects',
  access: 'read',
  output: z.object({ projects: z.array(projectRow) }),
  live: ['projects'],
});

export const createProject = defineContract({
  name: 'createProject',
  summary: 'Create a project',
  method: 'POST',
  path: '/api/v1/projects',
  access: 'admin',
  instanceWide: true,
  body: projectFields,
  output: projectRow,
  created: true,
});

export const changeProject = defineContract({
  name: 'changeProject',
  summary: "Rename a project, or change a view's members; omitted fields stay",
  method: 'PUT',
  path: '/api/v1/projects/{id}',
  access: 'admin',
  instanceWide: true,
  params: z.object({ id: projectName }),
  body: projectFields.partial(),
  output: projectRow,
});

export const deleteProject = defineContract({
  name: 'deleteProject',
  summary: 'Delete a project with all that it holds',
  method: 'DELETE',
  path: '/api/v1/projects/{id}',
  access: 'admin',
  instanceWide: true,
  params: z.object({ id: projectName }),
});
