import { z } from 'zod';
import { ROLES } from '@/lib/platform/operations/caller';
import { defineContract } from '@/lib/platform/operations/contract';

const names = z.array(z.string());

const admissionRow = z.object({
  allowedDomains: names,
  allowedGroups: names,
  adminGroups: names,
  editorGroups: names,
  defaultRole: z.enum(ROLES),
});

export const getSignInMethods = defineContract({
  name: 'getSignInMethods',
  summary: 'How people sign in, as kogut.toml sets it',
  method: 'GET',
  path: '/api/v1/auth/methods',
  access: 'admin',
  instanceWide: true,
  output: z.object({
    passwords: z.boolean(),
    providers: z.array(
      admissionRow.extend({
        name: z.string(),
        issuer: z.string(),
        clientId: z.string(),
        scopes: names,
        callbackUrl: z.string(),
      }),
    ),
    proxy: admissionRow
      .extend({
        from: names,
        emailHeader: z.string(),
        groupsHeader: z.string().optional(),
        secretHeader: z.string().nullable(),
      })
      .nullable(),
  }),
  live: ['settings'],
});
