import { pipeline } from 'node:stream/promises';
import type { Sql } from 'postgres';
import { migrateDatabase } from '../database';
import { liftTimeLimits } from './catalogue';
import { migrationsBefore } from './levels';
import { copyTarget, quoted, type Manifest, type Table } from './manifest';
import type { Watch } from './progress';
import { readBackupFile } from './read-file';

/** Tables may then be filled in any order, and each key is checked once instead of row by row. */
async function withoutForeignKeys(sql: Sql, tables: string[], fill: () => Promise<unknown>): Promise<void> {
  const keys = await sql<{ drop: string; add: string }[]>`
    select format('alter table %s drop constraint %I', conrelid::regclass, conname) as drop,
      format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as add
    from pg_constraint
    where contype = 'f' and conrelid in (select to_regclass(name) from unnest(${tables}::text[]) as name)
    order by oid`;
  for (const { drop } of keys) await sql.unsafe(drop);
  await fill();
  for (const { add } of keys) await sql.unsafe(add);
}

async function loadTable(sql: Sql, table: Table, rows: AsyncIterable<Buffer>): Promise<void> {
  const { partitionOf } = table;
  const name = quoted(table.name);
  if (partitionOf)
    await sql.unsafe(`create table ${name} (like ${quoted(partitionOf.parent)} including storage)`);
  await pipeline(rows, await sql.unsafe(`copy ${copyTarget(table)} from stdin (format binary)`).writable());
  if (!partitionOf) return;
  // Attached once it is full, a partition gets its indexes in one pass.
  const { parent, from, to } = partitionOf;
  await sql.unsafe(
    `alter table ${quoted(parent)} attach partition ${name} for values from (${from}) to (${to})`,
  );
}

async function load(sql: Sql, path: string, manifest: Manifest, watch: Watch): Promise<void> {
  await liftTimeLimits(sql);
  const tables = [...new Set(manifest.tables.map(({ name, partitionOf }) => partitionOf?.parent ?? name))];
  await withoutForeignKeys(sql, tables, () =>
    readBackupFile(path, watch, (table, rows) => loadTable(sql, table, rows)),
  );
  for (const { table, column, value } of manifest.sequences)
    await sql`select setval(pg_get_serial_sequence(${table}, ${column}), ${value}::text::bigint)`;
  // An empty table is better left without statistics, or plans would count on its staying empty.
  const filled = await sql<{ name: string }[]>`
    select name from unnest(${manifest.tables.map(({ name }) => name)}::text[]) as name
    where pg_relation_size(name::regclass) > 0`;
  for (const { name } of filled) await sql.unsafe(`analyze ${quoted(name)}`);
  watch(1);
}

/** Makes the backup's schema in an empty database, fills it and migrates it, all in one transaction. */
export async function restore(url: string, path: string, manifest: Manifest, watch: Watch): Promise<void> {
  await migrateDatabase(url, {
    after: migrationsBefore(manifest),
    load: (tx) => load(tx.$client, path, manifest, watch),
  });
}
