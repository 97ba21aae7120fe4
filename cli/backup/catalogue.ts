import type { Sql } from 'postgres';
import type { Manifest, Table } from './manifest';

/** They speak of processes and transactions of one server, and mean nothing on another. */
const TRANSIENT = ['events', 'workers', 'worker_calls'];

interface Listed {
  name: string;
  columns: string[];
  parent: string | null;
  bounds: string | null;
  bytes: number;
}

function partitionOf({ name, parent, bounds }: Listed): Table['partitionOf'] {
  if (!parent) return undefined;
  const [, from, to] = /^FOR VALUES FROM \('?(\d+)'?\) TO \('?(\d+)'?\)$/.exec(bounds ?? '') ?? [];
  if (!from || !to) throw new Error(`the partition ${name} was not made by kogut, and cannot be backed up`);
  return { parent, from: Number(from), to: Number(to) };
}

/**
 * The tables and partitions that hold the rows of `names`, with their sizes on disk. Transaction ids are left
 * out, as another server counts its own.
 */
export async function listTables(sql: Sql, names: string[]): Promise<Map<Table, number>> {
  const kept = names.filter((name) => !TRANSIENT.includes(name));
  const listed = await sql<Listed[]>`
    select relname as name, case when relispartition then root end as parent,
      pg_get_expr(relpartbound, pg_class.oid) as bounds, pg_table_size(pg_class.oid) as bytes,
      array(
        select attname::text from pg_attribute
        where attrelid = pg_class.oid and attnum > 0 and not attisdropped and attgenerated = ''
          and atttypid <> 'xid8'::regtype
        order by attnum
      ) as columns
    from unnest(${kept}::text[]) as root
    left join pg_inherits on inhparent = root::regclass
    join pg_class on pg_class.oid = coalesce(inhrelid, root::regclass)
    where relkind = 'r' order by relname`;
  return new Map(
    listed.map((row) => [{ name: row.name, columns: row.columns, partitionOf: partitionOf(row) }, row.bytes]),
  );
}

/** Sequences ignore snapshots. Read after one was taken, they are past every id in it. */
export function listSequences(sql: Sql, names: string[]): Promise<Manifest['sequences']> {
  return sql<Manifest['sequences']>`
    with owned as materialized (
      select root, attname, pg_get_serial_sequence(root, attname) as sequence
      from unnest(${names}::text[]) as root
      join pg_attribute on attrelid = root::regclass and attnum > 0 and not attisdropped
    )
    select root as table, attname as column, last_value::text as value
    from owned join pg_sequences on format('%I.%I', schemaname, sequencename) = sequence
    where last_value is not null`;
}

/** A server's limits on time are meant for ordinary queries. */
export async function liftTimeLimits(sql: Sql): Promise<void> {
  await sql`
    select set_config(name, '0', true) from pg_settings
    where name in ('statement_timeout', 'transaction_timeout', 'idle_in_transaction_session_timeout')`;
}
