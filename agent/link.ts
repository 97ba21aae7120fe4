import type { IncomingMessage } from 'node:http';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { errorCode, errorMessage } from '@/lib/platform/errors';
import { VERSION } from '@/lib/platform/version';

interface Call {
  /** JSON. With it the call is a POST. */
  body?: string | Buffer;
  /** For the whole exchange. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** Calls kogut with the host's token. */
export interface Link {
  /** Gives a 2xx answer's JSON, or undefined for an empty one. Throws a `Refusal` for any other answer. */
  call(path: string, call?: Call): Promise<unknown>;
  close(): void;
}

export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

const LONGEST_BACK_OFF_MS = 15 * SECOND;
const LONGEST_RETRY_AFTER_MS = 5 * MINUTE;
const MOST_ANSWER_BYTES = 16 * 2 ** 20;

/** The pause after so many failures in a row. The jitter keeps a fleet from returning all at once. */
export function backOffMs(failures: number, error: unknown): number {
  const asked = error instanceof Refusal ? error.retryAfterMs : 0;
  return asked + Math.min(LONGEST_BACK_OFF_MS, 250 * 2 ** failures) * (0.5 + Math.random() / 2);
}

export function describeFailure(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  const isUntrusted = /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/.test(errorCode(error) ?? '');
  const advice = isUntrusted
    ? "; name its authority's file with the installer's --ca, or NODE_EXTRA_CA_CERTS"
    : '';
  return `cannot reach kogut: ${errorMessage(error)}${advice}`;
}

function retryAfterMs({ headers }: IncomingMessage): number {
  const { 'retry-after': wait = '', date = '' } = headers;
  // A date is held against the server's own clock, since this host's may be wrong.
  const ms = /^\d+$/.test(wait) ? Number(wait) * SECOND : Date.parse(wait) - Date.parse(date);
  return ms > 0 ? Math.min(ms, LONGEST_RETRY_AFTER_MS) : 0;
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function explain(response: IncomingMessage, json: unknown): string {
  const { statusCode: status = 0, headers } = response;
  if (status === 401)
    return 'kogut does not know this token. In the panel, open Hosts > Add a server, give the name of this host, and run the new line here';
  if (status < 300) return 'the answer is not from kogut; check url';
  if (status < 400)
    return `kogut's address redirects to ${headers.location?.split('?')[0] ?? 'another'}, and the token is never sent on; set url to the final address`;
  const detail = typeof json === 'object' && json && 'detail' in json ? `: ${String(json.detail)}` : '';
  return `kogut answered ${status}${detail.slice(0, 300)}`;
}

async function readAnswer(response: IncomingMessage): Promise<unknown> {
  let text = '';
  for await (const piece of response.setEncoding('utf8') as AsyncIterable<string>) {
    text += piece;
    if (text.length > MOST_ANSWER_BYTES) throw new Error('the answer is larger than 16 MiB');
  }
  const { statusCode: status = 0 } = response;
  const json = jsonOf(text);
  if (status < 300 && (json !== undefined || !text)) return json;
  throw new Refusal(explain(response, json), status, retryAfterMs(response));
}

/** On Node's own client, since `fetch` alone takes a quarter of the agent's memory. */
export function createLink({ url, token }: { url: string; token: string }): Link {
  const client = (url.startsWith('https:') ? import('node:https') : import('node:http')).then(
    ({ default: { Agent, request } }) => ({ request, agent: new Agent({ keepAlive: true }) }),
  );
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    'user-agent': `kogut-agent/${VERSION}`,
  };

  return {
    async call(path, { body, timeoutMs = 15 * SECOND, signal } = {}) {
      const { request, agent } = await client;
      let timer: NodeJS.Timeout | undefined;
      return new Promise((resolve, reject) => {
        const method = body === undefined ? 'GET' : 'POST';
        const sent = request(url + path, { method, headers, agent, signal }, (response) => {
          readAnswer(response).then(resolve, reject);
        });
        timer = setTimeout(() => {
          reject(new Error(`no answer within ${timeoutMs / SECOND} s`));
          sent.destroy();
        }, timeoutMs);
        sent.on('error', reject).end(body);
      }).finally(() => clearTimeout(timer));
    },
    close: () => void client.then(({ agent }) => agent.destroy()),
  };
}
