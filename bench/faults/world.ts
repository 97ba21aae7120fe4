import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';

interface Body {
  event: string;
  incident: { service: string | null; title: string; severity: string } | null;
}

/** Long enough for kills to fall between a message and its answer. */
const ANSWER_MS = 100;

export const serviceOf = (index: number) => `service-${index}`;

/** What kogut watches and whom it tells: targets that can be made to fail, and webhooks that can hang. */
export async function startWorld() {
  const failing = new Set<string>();
  const hanging = new Set<string>();
  const runs = new Map<string, number[]>();
  /** By channel and webhook-id, in order of first arrival. */
  const messages = new Map<string, Body & { channel: string; copies: number }>();

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const [, kind, name = ''] = request.url!.split('/');
    if (kind === 'target') {
      runs.set(name, [...(runs.get(name) ?? []), performance.now()]);
      return response.writeHead(failing.has(name) ? 500 : 200).end();
    }
    if (hanging.has(name)) return;
    const body = (await json(request)) as Body;
    const key = `${name} ${String(request.headers['webhook-id'])}`;
    messages.set(key, { ...body, channel: name, copies: (messages.get(key)?.copies ?? 0) + 1 });
    await pause(ANSWER_MS);
    return response.end();
  }
  const server = createServer((request, response) => void answer(request, response).catch(() => {}));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    failing,
    hanging,
    runs,
    messages: () => [...messages.values()],
    /** The events that a channel has had about a service, each message once. */
    heard: (service: string, channel = 'ops') =>
      [...messages.values()]
        .filter((message) => message.channel === channel && message.incident?.service === service)
        .map(({ event }) => event),
    /** The longest that any check has waited for a run since then. */
    longestGapMs(since: number) {
      const gaps = [...runs.values()].flatMap((all) =>
        [since, ...all.filter((at) => at > since)].map(
          (at, i, times) => (times[i + 1] ?? performance.now()) - at,
        ),
      );
      return Math.round(Math.max(...gaps));
    },
    checkTable: (service: string) =>
      `[[service]]\nname = "${service}"\n[[service.check]]\nname = "${service}"\nkind = "http"\n` +
      `target = "${url}/target/${service}"\nevery = "1s"\ntimeout = "20s"\nretries = 0\n`,
    channelTable: (name: string) =>
      `[[alert]]\nname = "${name}"\nkind = "webhook"\nurl = "${url}/hook/${name}"\nallow_private = true\n`,
    stop() {
      server.close().closeAllConnections();
    },
  };
}

export type World = Awaited<ReturnType<typeof startWorld>>;
