import { markPeer } from '@/lib/platform/http/client-address';

/** A request as the front hands it on from a socket with this address. */
export function requestFrom(remoteAddress, headers = {}) {
  const incoming = { socket: { remoteAddress }, headers: { ...headers }, rawHeaders: [] };
  markPeer(incoming);
  return new Request('http://localhost/', { headers: incoming.headers });
}
