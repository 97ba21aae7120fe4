import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A loopback TCP relay in front of a database, which can refuse connections or leave them hanging. */
export async function startRelay(databaseUrl) {
  const { hostname, port } = new URL(databaseUrl);
  const sockets = new Set();
  let mode = 'open';
  const server = createServer((client) => {
    if (mode === 'refusing') return client.destroy();
    const database = connect(Number(port || 5432), hostname);
    for (const [from, to] of [
      [client, database],
      [database, client],
    ]) {
      sockets.add(from);
      from.setNoDelay().on('data', (bytes) => to.write(bytes));
      from.on('error', () => {}).on('close', () => sockets.delete(from) && to.destroy());
      if (mode === 'hanging') from.pause();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  function set(next) {
    mode = next;
    for (const socket of sockets) socket[{ open: 'resume', hanging: 'pause', refusing: 'destroy' }[mode]]();
  }
  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${server.address().port}` }).href,
    set,
    stop() {
      set('refusing');
      server.close();
    },
  };
}
