import { chmodSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { probePort } from '@/cli/listen';
import { createFolder, startProgram } from './process';

/** PgBouncer in transaction mode before a database. Its `url` reaches that database through the pooler. */
export async function startPgBouncer(databaseUrl) {
  const { hostname, port, username, password, pathname } = new URL(databaseUrl);
  const listenPort = await probePort({ host: '127.0.0.1', port: 0 });
  const folder = createFolder();
  const file = join(folder.path, 'pgbouncer.ini');
  const login = `user=${username}${password && ` password=${decodeURIComponent(password)}`}`;
  const lines = [
    '[databases]',
    `${pathname.slice(1)} = host=${hostname} port=${port} ${login}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${listenPort}`,
    'unix_socket_dir =',
    'auth_type = any',
    'pool_mode = transaction',
    'default_pool_size = 10',
    // Taking turns makes any reliance on connection state fail at once.
    'server_round_robin = 1',
  ];
  writeFileSync(file, `${lines.join('\n')}\n`);
  chmodSync(file, 0o644);
  const asUser = process.getuid() === 0 ? ['--user=nobody'] : [];
  const env = { PATH: [process.env.PATH, '/usr/sbin'].join(delimiter) };
  const pooler = startProgram(['pgbouncer', ...asUser, file], { env });
  await pooler.waitFor(/process up/);
  return {
    url: `postgres://${username}@127.0.0.1:${listenPort}${pathname}`,
    stop: () => pooler.stop('SIGKILL').then(folder.remove),
  };
}
