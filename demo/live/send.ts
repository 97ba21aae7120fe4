import { request } from 'node:http';

/** Sends and forgets: the shop may be broken on purpose, and kogut is the one to notice. */
export function send(method: string, url: string, body?: string, headers: Record<string, string> = {}): void {
  request(url, { method, headers }, (answer) => answer.on('error', () => {}).resume())
    .on('error', () => {})
    .end(body);
}
