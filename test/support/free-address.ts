import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

/** A loopback `host:port` for a program that cannot pick its own. */
export async function freeAddress(): Promise<string> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return `127.0.0.1:${port}`;
}
