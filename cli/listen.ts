import { once } from 'node:events';
import { connect, createServer, isIPv6, type AddressInfo, type NetConnectOpts, type Server } from 'node:net';
import { errorCode, errorMessage } from '@/lib/platform/errors';

export interface Address {
  host: string;
  port: number;
}

function explain(error: unknown, { host, port }: Address): string {
  switch (errorCode(error)) {
    case 'EADDRINUSE':
      return `port ${port} is already in use on ${host}; choose another with --port`;
    case 'EACCES':
      return `this user may not listen on port ${port}; choose another with --port`;
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
      return `${host} is not an address of this machine; choose another with --host`;
    default:
      return `cannot listen on ${host} port ${port}: ${errorMessage(error)}`;
  }
}

/** Returns the port, which the system chooses when given 0. */
export async function listen(server: Server, { host, port }: Address): Promise<number> {
  await once(server.listen({ host, port, backlog: 4096 }), 'listening').catch((error: unknown) => {
    throw new Error(explain(error, { host, port }));
  });
  return (server.address() as AddressInfo).port;
}

/** Listens and lets go, to learn that a port is free before the slow work that ends in using it. */
export async function probePort(address: Address): Promise<number> {
  const server = createServer((socket) => socket.destroy());
  const port = await listen(server, address);
  await once(server.close(), 'close');
  return port;
}

export function isListening(target: NetConnectOpts): Promise<boolean> {
  const socket = connect(target);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** A URL that reaches the address from this machine. */
export function localUrl({ host, port }: Address): string {
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return new URL(`http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`).origin;
}
