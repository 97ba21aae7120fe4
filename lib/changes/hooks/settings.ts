import { z } from 'zod';
import { db, transaction, type Database } from '@/lib/platform/database/client';
import type { Source } from '@/lib/platform/fields';
import { ownedByFile } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import { seal, unseal } from '@/lib/platform/secrets';
import { configuredUrl } from '@/lib/platform/server-settings';
import { defineSetting } from '@/lib/platform/settings';
import type { Hooks } from '../contracts';
import { githubFilters, type GithubFilters, type githubTable, type vercelTable } from '../fields';

export type Provider = 'github' | 'vercel';

/** The file's value stands in front of the panel's, which is in force again once the file drops its own. */
function defineLayered<T>(key: string, what: string, schema: z.ZodType<T>) {
  const layer = (source: string) => defineSetting(`${key}-${source}`, schema.nullable().default(null));
  const [file, panel] = [layer('file'), layer('panel')];
  return {
    file,
    async read(database: Database = db()) {
      const fromFile = await file.readFresh(database);
      if (fromFile !== null) return { value: fromFile, source: 'file' as const };
      const value = await panel.readFresh(database);
      return { value, source: value === null ? null : ('panel' as const) };
    },
    save: (value: Awaited<ReturnType<typeof panel.read>>) =>
      transaction(async (tx) => {
        if ((await file.readFresh(tx)) !== null) throw ownedByFile(what);
        await panel.write(tx, value);
        await invalidate(tx, null, ['hooks']);
      }),
  };
}

const secrets = {
  github: defineLayered('github-secret', 'secret', z.string()),
  vercel: defineLayered('vercel-secret', 'secret', z.string()),
};
const filters = defineLayered('github-filters', 'choice of environments and workflows', githubFilters);

const sealed = (secret: string | null | undefined) => (secret ? seal(secret) : null);

export async function readSecret(provider: Provider): Promise<string | null> {
  const { value } = await secrets[provider].read();
  return value && (unseal(value) as string);
}

export function saveSecret(provider: Provider, secret: string | null): Promise<void> {
  return secrets[provider].save(sealed(secret));
}

export async function readFilters(): Promise<Omit<Hooks['github'], 'secret'>> {
  const { value, source } = await filters.read();
  return {
    environments: value?.environments ?? ['production'],
    workflows: value?.workflows ?? [],
    filtersManaged: source === 'file',
  };
}

export const saveFilters = (chosen: GithubFilters) => filters.save(chosen);

export async function readHooks(): Promise<Hooks> {
  const [url, github, vercel, chosen] = await Promise.all([
    configuredUrl(),
    secrets.github.read(),
    secrets.vercel.read(),
    readFilters(),
  ]);
  return { url, github: { ...chosen, secret: github.source }, vercel: { secret: vercel.source } };
}

/** `[github]` and `[vercel]` with what is in force from these sources. */
export async function hookTables(database: Database, sources: Source[]) {
  function from<T>({ value, source }: { value: T; source: Source | null }) {
    return source && sources.includes(source) ? value : null;
  }
  async function secretOf(provider: Provider) {
    const stored = from(await secrets[provider].read(database));
    return { webhookSecret: stored ? (unseal(stored) as string) : undefined };
  }
  return {
    github: { ...from(await filters.read(database)), ...(await secretOf('github')) },
    vercel: await secretOf('vercel'),
  };
}

export async function syncFileHooks(
  tx: Database,
  { webhookSecret, ...chosen }: z.output<typeof githubTable>,
  vercel: z.output<typeof vercelTable>,
): Promise<void> {
  await secrets.github.file.write(tx, sealed(webhookSecret));
  await secrets.vercel.file.write(tx, sealed(vercel.webhookSecret));
  await filters.file.write(tx, Object.keys(chosen).length > 0 ? chosen : null);
}
