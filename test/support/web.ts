import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { handleApi } from '@/lib/root/api';

/** Web for the API tests. `nextUrl()` takes turns among `urls`. */
export async function startWeb() {
  const server = createServer(getRequestListener(handleApi, { overrideGlobalObjects: false }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    urls: [url],
    nextUrl: () => url,
    async stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
