import { sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Database } from '@/lib/platform/database/client';
import { invalidateIncidents } from '../invalidate';
import { queueNotices } from '../messages/queue';
import { alerts, incidents, timeline } from '../schema';
import type { Decisions } from './state';

/** Inserts rows, or overwrites those whose id exists. They travel as one JSON parameter, for speed. */
async function writeRows<Table extends PgTable>(tx: Database, table: Table, rows: Table['$inferInsert'][]) {
  if (!rows[0]) return;
  const fields = Object.keys(rows[0]).map((field) => [field, toSnakeCase(field)] as const);
  const snakeCased = rows.map((row: Record<string, unknown>) =>
    Object.fromEntries(fields.map(([field, column]) => [column, row[field]])),
  );
  const columns = fields.map(([, column]) => `"${column}"`);
  const changeable = columns.filter((column) => column !== '"id"');
  await tx.execute(sql`
    insert into ${table} (${sql.raw(columns.join())})
    select ${sql.raw(columns.join())} from json_populate_recordset(null::${table}, ${JSON.stringify(snakeCased)}::json)
    on conflict (id) do update set ${sql.raw(changeable.map((column) => `${column} = excluded.${column}`).join())}`);
}

export async function storeDecisions(tx: Database, projectId: string, decisions: Decisions): Promise<void> {
  await writeRows(tx, incidents, [...decisions.incidents]);
  await writeRows(tx, alerts, [...decisions.alerts]);
  await writeRows(tx, timeline, decisions.timeline);
  await queueNotices(tx, projectId, decisions.notices);
  const touched = [...decisions.alerts, ...decisions.timeline].map(({ incidentId }) => incidentId);
  await invalidateIncidents(tx, projectId, touched);
}
