import { z } from 'zod';
import { line } from '@/lib/platform/fields';
import { role, scope } from '@/lib/platform/operations/caller';
import { email, newPassword, projectName } from '../contracts';

const SHORTEST_KEY = 16;

/** Ids or names. An empty list reaches nothing. */
export const projectLimit = z.array(projectName).max(1000);
export const accountName = line(100);
export const keyDescription = line(200);

const chosenKey = line(1024)
  .min(
    SHORTEST_KEY,
    `must be at least ${SHORTEST_KEY} characters, or it could be guessed; make one with openssl rand -hex 24`,
  )
  .optional()
  .describe('Left out, the stored one of the same name stays');

export const userTable = z.strictObject({
  email,
  role,
  projects: projectLimit.optional().describe('Left out, all of them'),
  password: newPassword.optional().describe('Left out, the stored one stays'),
});
export type UserTable = z.infer<typeof userTable>;

export const serviceAccountTable = z.strictObject({
  name: accountName,
  role,
  projects: projectLimit.optional().describe('Left out, all of them'),
  apiKeys: z.array(z.strictObject({ key: chosenKey, description: keyDescription.optional() })).default([]),
});
export type ServiceAccountTable = z.infer<typeof serviceAccountTable>;

export const tokenTable = z.strictObject({
  label: line(100),
  scope,
  project: projectName.optional(),
  token: chosenKey,
});
export type TokenTable = z.infer<typeof tokenTable>;
