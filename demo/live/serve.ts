import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { listen } from '@/cli/listen';
import type { Running } from '@/lib/platform/running';
import { LOOPBACK } from '../plan';

export async function serveOnLoopback(
  port: number,
  answer: RequestListener,
): Promise<Running & { url: string }> {
  const server = createServer(answer);
  return {
    url: `http://${LOOPBACK}:${await listen(server, { host: LOOPBACK, port })}`,
    async stop() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
