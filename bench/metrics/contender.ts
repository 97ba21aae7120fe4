import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';

/** A store of metrics, behind Prometheus's two HTTP interfaces. */
export interface Contender {
  name: string;
  /** What comes before `/api/v1/write` and `/api/v1/query`. */
  url: string;
  writeHeaders?: Record<string, string>;
  readHeaders?: Record<string, string>;
  /** Of all its processes so far. */
  cpuMs(): number;
  /** Finishes the background work on what was written, and leaves what is written next as it arrives. */
  compact(): Promise<void>;
  /** Resolves once queries see all that was written. */
  showWrites?(): Promise<void>;
  /** Once everything is compacted. */
  storedBytes(): Promise<number>;
  stop(): Promise<void>;
}

/** Not fetch, which would take a good share of the two cores. */
export async function post(url: string, headers: Record<string, string> = {}, body: Buffer | string = '') {
  const sent = request(url, { method: 'POST', headers }).end(body);
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  const answer = await buffer(response);
  if (response.statusCode! >= 300) throw new Error(`${url}: ${response.statusCode} ${answer.toString()}`);
  return answer;
}
