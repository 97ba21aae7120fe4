import type { Socket } from 'node:net';
import postgres from 'postgres';
import { errorCode, rootCause } from '@/lib/platform/errors';
import type { Attempt } from '../dial/attempt';
import { DialError } from '../dial/dial-error';
import { MASK } from '../kind';
import type { Connection } from './target';

const MOST_BYTES = 1024 * 1024;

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

/** Signs in over a dialed socket, for the length of `work`. */
export async function inSession<Result>(
  socket: Socket,
  connection: Connection,
  attempt: Attempt,
  work: (sql: postgres.Sql) => Promise<Result>,
): Promise<Result> {
  const sql = clientOn(socket, connection);
  let bytes = 0;
  socket.setNoDelay().on('data', (chunk: Buffer) => {
    if ((bytes += chunk.length) > MOST_BYTES) socket.destroy();
  });
  try {
    return await work(sql);
  } catch (error) {
    if (bytes > MOST_BYTES)
      throw new DialError('The first row is larger than 1 MiB, the most that kogut reads');
    throw explain(error, connection, attempt.peer);
  } finally {
    await sql.end();
  }
}
