import { toSnakeCase } from 'drizzle-orm/casing';
import type { Database } from '@/lib/platform/database/client';
import type { Check } from './schema';
import { STATE_FIELDS } from './state';

export type NewCheck = Omit<Check, 'serial'>;
type Column = keyof NewCheck;

export const DEFINITION_COLUMNS: Column[] = [
  'serviceId',
  'name',
  'fileId',
  'kind',
  'target',
  'everyMs',
  'hostName',
  'sealedInput',
  'revision',
  'source',
  'archivedAt',
];

/** The rows as one JSON parameter, which is many times quicker than a parameter per value. */
function asTable({ $client: sql }: Database, rows: NewCheck[], columns: Column[]) {
  const names = columns.map((column) => [column, toSnakeCase(column)] as const);
  const records = rows.map((row) => Object.fromEntries(names.map(([column, name]) => [name, row[column]])));
  return sql`jsonb_populate_recordset(null::checks, ${JSON.stringify(records)}::jsonb) as given`;
}

export async function insertRows(tx: Database, rows: NewCheck[]): Promise<void> {
  if (rows.length === 0) return;
  const sql = tx.$client;
  const columns: Column[] = ['id', 'projectId', 'createdAt', ...DEFINITION_COLUMNS, ...STATE_FIELDS];
  const names = sql.unsafe(columns.map(toSnakeCase).join());
  await sql`insert into checks (${names}) select ${names} from ${asTable(tx, rows, columns)}`;
}

export async function updateRows(tx: Database, rows: NewCheck[], columns: Column[]): Promise<void> {
  if (rows.length === 0) return;
  const sql = tx.$client;
  const assignments = sql.unsafe(
    columns
      .map(toSnakeCase)
      .map((name) => `${name} = given.${name}`)
      .join(),
  );
  // The planner cannot count the JSON's rows; the list of ids keeps it from scanning every check for a few.
  await sql`
    update checks set ${assignments} from ${asTable(tx, rows, ['id', ...columns])}
    where checks.id = given.id and checks.id = any(${rows.map(({ id }) => id)}::text[])`;
}
