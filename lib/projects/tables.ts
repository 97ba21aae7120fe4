import type { Database } from '@/lib/platform/database/client';

/** From the catalog, so that no later table can be forgotten. A partitioned table gives its partitions. */
export async function tablesWith({ $client: sql }: Database, ...columns: string[]): Promise<string[]> {
  const rows = await sql<{ name: string }[]>`
    select relname as name from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = (select relnamespace from pg_class where oid = 'projects'::regclass)
      and relkind = 'r' and attname = any(${columns}::name[])
    group by relname having count(*) = ${columns.length} order by relname`;
  return rows.map(({ name }) => name);
}
