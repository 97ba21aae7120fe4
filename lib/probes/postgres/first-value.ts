import type { Socket } from 'node:net';
import postgres from 'postgres';
import { errorCode, rootCause } from '@/lib/platform/errors';
import type { Attempt } from '../dial/attempt';
import { DialError, refusedByAgent } from '../dial/dial-error';
import { MASK } from '../kind';
import type { Connection } from './target';

const MOST_BYTES = 1024 * 1024;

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

/** postgres.js fills each option that is left out from the worker's own PG* variables, so none is. */
const SETTINGS = {
  ssl: false,
  max: 1,
  min: 0,
  max_pipeline: 100,
  prepare: false,
  fetch_types: false,
  infer: false,
  debug: false,
  connect_timeout: 0,
  queue_timeout: 0,
  query_timeout: 0,
  cancel_timeout: 0,
  idle_timeout: 0,
  max_lifetime: 0,
  keep_alive: 0,
  backoff: 0,
  channel_binding: 'prefer',
  require_auth: '!gss',
  target_session_attrs: 'any',
  onnotice: () => undefined,
} as const;

function clientOn(socket: Socket, { host, port, password, options, ...given }: Connection): postgres.Sql {
  const user = given.user || 'postgres';
  return postgres({
    ...SETTINGS,
    host: [host],
    port: [port],
    user,
    database: given.database || user,
    // A function, since an empty password would be looked up in PGPASSWORD and .pgpass.
    password: () => password,
    connection: { application_name: 'kogut check', ...(options && { options }) },
    socket() {
      if (socket.destroyed) throw Object.assign(new Error('closed'), { code: 'ECONNRESET' });
      return socket;
    },
  });
}

function explain(error: unknown, { password }: Connection, peer: string): unknown {
  const cause = rootCause(error);
  if (cause instanceof postgres.PostgresError) {
    const message = password ? cause.message.replaceAll(password, MASK) : cause.message;
    return new DialError(`PostgreSQL says: ${message} (${cause.code})`);
  }
  const isClosed = errorCode(error)?.startsWith('CONNECTION_');
  return isClosed ? new DialError(`Connection closed by ${peer} without an answer`) : error;
}

async function runQuery(sql: postgres.Sql, { query, timeoutMs, needsPlainRole }: Request) {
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

/** Signs in over a dialed socket and gives the query's first value as text. Undefined when there is no row. */
export async function firstValue(
  socket: Socket,
  connection: Connection,
  request: Request,
  attempt: Attempt,
): Promise<string | null | undefined> {
  const sql = clientOn(socket, connection);
  let bytes = 0;
  socket.setNoDelay().on('data', (chunk: Buffer) => {
    if ((bytes += chunk.length) > MOST_BYTES) socket.destroy();
  });
  try {
    return await runQuery(sql, request);
  } catch (error) {
    if (bytes > MOST_BYTES)
      throw new DialError('The first row is larger than 1 MiB, the most that kogut reads');
    throw explain(error, connection, attempt.peer);
  } finally {
    await sql.end();
  }
}
