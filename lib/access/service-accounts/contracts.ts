import { z } from 'zod';
import { publicId, timestamp } from '@/lib/platform/fields';
import { role } from '@/lib/platform/operations/caller';
import { defineContract } from '@/lib/platform/operations/contract';
import { userRow } from '../contracts';
import { BY_ADMIN, byId, projects, rightsChange } from '../people/contracts';
import { accountName, keyDescription } from '../people/fields';

export const serviceAccountRow = userRow.omit({ email: true, password: true }).extend({
  name: z.string(),
  keys: z.array(
    z.object({
      id: publicId,
      description: z.string().nullable(),
      createdAt: timestamp,
      lastUsedAt: timestamp.nullable(),
    }),
  ),
});
export type ServiceAccountRow = z.infer<typeof serviceAccountRow>;

export const listServiceAccounts = defineContract({
  name: 'listServiceAccounts',
  summary: 'Service accounts and their keys',
  method: 'GET',
  path: '/api/v1/service-accounts',
  ...BY_ADMIN,
  output: z.object({ serviceAccounts: z.array(serviceAccountRow) }),
  live: ['settings'],
});

export const createServiceAccount = defineContract({
  name: 'createServiceAccount',
  summary: 'Add a service account',
  method: 'POST',
  path: '/api/v1/service-accounts',
  ...BY_ADMIN,
  body: z.strictObject({ name: accountName, role, projects }),
  output: serviceAccountRow,
  created: true,
});

export const updateServiceAccount = defineContract({
  name: 'updateServiceAccount',
  summary: "Change a service account's role or projects; what is left out stays",
  method: 'PUT',
  path: '/api/v1/service-accounts/{id}',
  ...BY_ADMIN,
  params: byId,
  body: rightsChange,
  output: serviceAccountRow,
});

export const deleteServiceAccount = defineContract({
  name: 'deleteServiceAccount',
  summary: 'Remove a service account and its keys',
  method: 'DELETE',
  path: '/api/v1/service-accounts/{id}',
  ...BY_ADMIN,
  params: byId,
});

export const createServiceKey = defineContract({
  name: 'createServiceKey',
  summary: 'Create a key for a service account, which is shown only this once',
  method: 'POST',
  path: '/api/v1/service-accounts/{id}/keys',
  ...BY_ADMIN,
  params: byId,
  body: z.strictObject({ description: keyDescription.nullish() }),
  output: z.object({ id: publicId, key: z.string() }),
  created: true,
});

export const revokeServiceKey = defineContract({
  name: 'revokeServiceKey',
  summary: "Revoke a service account's key",
  method: 'DELETE',
  path: '/api/v1/service-accounts/keys/{id}',
  ...BY_ADMIN,
  params: byId,
});
