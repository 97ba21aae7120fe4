import type postgres from 'postgres';
import { refusedByAgent } from '../dial/dial-error';

interface Request {
  query: string;
  timeoutMs: number;
  /** A read-only transaction does not keep a powerful role from the server's programs and files. */
  needsPlainRole: boolean;
}

const POWERFUL_ROLES = `
  select 1 from pg_catalog.pg_roles
  where (rolsuper or rolname in ('pg_execute_server_program', 'pg_read_server_files', 'pg_write_server_files'))
    and pg_catalog.pg_has_role(session_user, oid, 'member')`;

/** The query's first value as text. Undefined when there is no row. */
export async function firstValue(sql: postgres.Sql, { query, timeoutMs, needsPlainRole }: Request) {
  // Set in the transaction rather than at the start, which poolers refuse.
  await sql.unsafe(`begin read only; set local statement_timeout = ${timeoutMs}`).simple();
  if (needsPlainRole && (await sql.unsafe(POWERFUL_ROLES).simple()).length > 0)
    throw refusedByAgent("a query may not run as a role that can reach the server's files or programs");
  let value: string | null | undefined;
  for await (const [row] of sql.unsafe(query, [], { simple: false }).raw().cursor(1)) {
    value = row && (row[0]?.toString() ?? null);
    break;
  }
  await sql.unsafe('rollback').simple();
  return value;
}
