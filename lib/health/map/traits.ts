import { sql } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import type { Category } from '@/lib/services/fields';
import { services } from '@/lib/services/schema';

const checkedAs = (kind: string) =>
  sql`services.id in (select service_id from checks where kind = ${kind} and archived_at is null)`;

/** An application may have a check of its database without being one. */
const isCheckedDatabase = sql`${checkedAs('postgres')} and not ${checkedAs('http')}
  and services.id not in (select service_id from service_identities)`;

/** Over `services`: what telemetry and agents recorded, with what its checks tell as they are now. */
export const traitColumns = {
  category: sql<Category>`case when ${isCheckedDatabase} then 'database' else services.category end`,
  types: sql<string[]>`case when ${checkedAs('postgres')} and not 'postgres' = any(services.types)
    then array_append(services.types, 'postgres') else services.types end`,
  environment: services.environment,
};

/** An outside host counts among the services only once somebody checks it. */
export const isOwnService = sql`(services.category <> 'external'
  or services.id in (select service_id from checks where archived_at is null))`;

/** Null is production. */
export const inEnvironment = (environment: string | null = null) =>
  environment === null || environment === 'production'
    ? sql`services.environment is null`
    : sql`services.environment = ${environment.toLowerCase()}`;

export async function readEnvironments(projectIds: string[]): Promise<string[]> {
  const rows = await db().$client<{ environment: string }[]>`
    select distinct environment from services
    where project_id = any(${projectIds}::text[]) and archived_at is null and environment is not null order by 1`;
  return rows.map(({ environment }) => environment);
}
