import { eq, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { oauthGrants } from '@/lib/access/oauth/schema';
import { projects, tokens, users } from '@/lib/access/schema';
import { serviceAccounts, serviceKeys } from '@/lib/access/service-accounts/schema';
import { changes } from '@/lib/changes/schema';
import { drafts } from '@/lib/checks/drafts/schema';
import { checks } from '@/lib/checks/schema';
import { rules } from '@/lib/health/rules/schema';
import { holds } from '@/lib/holds/schema';
import { incidents } from '@/lib/incidents/schema';
import { db } from '@/lib/platform/database/client';
import { pins } from '@/lib/promql/pins/schema';
import { bulletins, bulletinUpdates } from '@/lib/status-page/bulletins/schema';

const ofHold: [PgColumn, SQL] = [holds.id, sql`coalesce(reason, name, 'everything')`];

/** By the part of a path before `{id}`: the column that the id is in, and what people call that row. */
const NAMES: Record<string, [PgColumn, PgColumn | SQL]> = {
  'auth/grants': [
    oauthGrants.id,
    sql`(select email from users where id = user_id) || ' through ' || client_name`,
  ],
  changes: [changes.id, changes.title],
  checks: [checks.id, sql`(select name from services where id = checks.service_id) || ' / ' || name`],
  drafts: [drafts.id, drafts.name],
  incidents: [incidents.id, incidents.title],
  maintenance: ofHold,
  pins: [pins.id, pins.title],
  projects: [projects.id, projects.name],
  rules: [rules.id, rules.name],
  'service-accounts': [serviceAccounts.id, serviceAccounts.name],
  'service-accounts/keys': [
    serviceKeys.id,
    sql`concat_ws(' / ', (select name from service_accounts where id = account_id), description)`,
  ],
  silences: ofHold,
  'status-page/incidents': [bulletins.id, bulletins.title],
  'status-page/incidents/updates': [
    bulletinUpdates.id,
    sql`(select title from bulletins where id = bulletin_id)`,
  ],
  tokens: [tokens.id, tokens.label],
  users: [users.id, users.email],
};

/** A sign-in has no name, and a removed subscriber's address is not kept. */
const NAMELESS = ['auth/sessions', 'subscribers'];

const firstText = (values: unknown[]) => values.find((value) => typeof value === 'string');

/** What the thing that an operation is about to change, or to make, is called. */
export async function nameThing(
  path: string,
  params: Record<string, unknown>,
  body: Record<string, unknown>,
): Promise<string | undefined> {
  const collection = /^\/api\/v1\/(.+?)\/\{id\}/.exec(path)?.[1];
  if (collection === undefined) {
    const { name, label, title, email, domain, reason, service } = body;
    const ofCheck =
      'kind' in body && typeof service === 'string' && typeof name === 'string' && `${service} / ${name}`;
    return firstText([...Object.values(params), ofCheck, name, label, title, email, domain, reason, service]);
  }
  if (NAMELESS.includes(collection)) return undefined;
  const id = String(params.id);
  if (!NAMES[collection]) return id;
  const [key, name] = NAMES[collection];
  const [row] = await db()
    .select({ name: sql<string | null>`${name}` })
    .from(key.table)
    .where(eq(key, id));
  return row?.name ?? id;
}
