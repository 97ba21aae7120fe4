import { and, inArray, isNull } from 'drizzle-orm';
import { tokens, users } from '@/lib/access/schema';
import { serviceAccounts, serviceKeys } from '@/lib/access/service-accounts/schema';
import type { Database } from '@/lib/platform/database/client';
import type { ConfigDocument } from './document';
import { sortedBy, type Selection } from './selection';

/** Only hashes of their secrets are stored, and a table without one keeps the stored hash. */
export async function readPeople(tx: Database, { projects, sources }: Selection): Promise<ConfigDocument> {
  const inUse = (table: typeof users | typeof tokens | typeof serviceAccounts) =>
    and(inArray(table.source, sources), isNull(table.archivedAt));
  const named = (ids: string[] | null) => ids?.flatMap((id) => projects.get(id) ?? []).sort();
  const people = await tx.select().from(users).where(inUse(users));
  const accounts = await tx.select().from(serviceAccounts).where(inUse(serviceAccounts));
  const keys = await tx.select().from(serviceKeys).orderBy(serviceKeys.createdAt, serviceKeys.id);
  const issued = await tx.select().from(tokens).where(inUse(tokens)).orderBy(tokens.createdAt, tokens.id);
  return {
    users: sortedBy(people, ({ email }) => email).map(({ email, role, projectIds, passwordInFile }) => ({
      email,
      role,
      projects: named(projectIds),
      password: passwordInFile ? '' : undefined,
    })),
    serviceAccounts: sortedBy(accounts, ({ name }) => name).map(({ id, name, role, projectIds }) => ({
      name,
      role,
      projects: named(projectIds),
      apiKeys: sortedBy(
        keys.filter(({ accountId }) => accountId === id),
        ({ description }) => description ?? '',
      ).map(({ description }) => ({ description: description ?? undefined })),
    })),
    tokens: sortedBy(
      issued
        .filter(({ projectId }) => projectId === null || projects.has(projectId))
        .map(({ label, scope, projectId }) => ({
          label,
          scope,
          project: projects.get(projectId ?? ''),
        })),
      ({ label, project = '', scope }) => [label, project, scope].join('\n'),
    ),
  };
}
