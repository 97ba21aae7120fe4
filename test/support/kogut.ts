import { afterAll, beforeAll } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { startWorker } from '@/worker/start';
import { useDatabase } from './database';
import { startWeb } from './web';

export const SETUP_TOKEN = 'the-setup-token';
export const ADMIN = { email: 'admin@acme.test', password: 'correct horse battery' };

/** Calls the API over a socket. Answers are `{ status, headers, body }`, with JSON parsed. */
function clientOf(web, credentials) {
  async function send(method, path, body, headers = {}) {
    const origin = web.nextUrl();
    const sent = { origin, 'content-type': 'application/json', ...credentials, ...headers };
    const response = await fetch(origin + path, {
      method,
      redirect: 'manual',
      headers: Object.entries(sent).filter(([, value]) => value !== undefined),
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = text && response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }
  return {
    credentials,
    send,
    get: (path, headers) => send('GET', path, undefined, headers),
    post: (path, body, headers) => send('POST', path, body, headers),
    put: (path, body, headers) => send('PUT', path, body, headers),
    delete: (path, headers) => send('DELETE', path, undefined, headers),
  };
}

function succeeded(answer) {
  if (answer.status >= 300) throw new Error(`${answer.status}: ${JSON.stringify(answer.body)}`);
  return answer;
}

/**
 * A running kogut for a test file: its own database, web on real sockets, and a worker in this process.
 * `worker` is false for none, or the options to start it with.
 */
export function useKogut({ worker = {}, setUp = true } = {}) {
  let people = 0;
  let runningWorker;
  const sessionOf = (answer) =>
    kogut.client({ cookie: succeeded(answer).headers.getSetCookie()[0].split(';')[0] });

  const kogut = {
    client: (credentials = {}) => clientOf(kogut.web, credentials),
    // Everyone here comes from one address, which would soon run out of attempts.
    forgetAttempts: () => db().$client`delete from sign_in_limits`,
    async signIn(account) {
      await kogut.forgetAttempts();
      return sessionOf(await kogut.anonymous.post('/api/v1/auth/login', account));
    },
    async person(role) {
      const account = { email: `${role}${++people}@acme.test`, password: ADMIN.password };
      succeeded(await kogut.admin.post('/api/v1/users', { ...account, role }));
      return kogut.signIn(account);
    },
    async token(scope, project) {
      const { body } = succeeded(await kogut.admin.post('/api/v1/tokens', { scope, label: scope, project }));
      return kogut.client({ authorization: `Bearer ${body.token}` });
    },
    startWorker: async (options = {}) => void (runningWorker = await startWorker(options)),
    async stopWorker() {
      await runningWorker?.stop();
      runningWorker = undefined;
    },
  };

  useDatabase();
  beforeAll(async () => {
    process.env.KOGUT_SETUP_TOKEN = SETUP_TOKEN;
    kogut.web = await startWeb();
    kogut.anonymous = kogut.client();
    if (setUp) {
      kogut.admin = sessionOf(
        await kogut.anonymous.post('/api/v1/auth/setup', { token: SETUP_TOKEN, ...ADMIN }),
      );
    }
    if (worker) await kogut.startWorker(worker);
  });
  afterAll(async () => {
    await kogut.stopWorker();
    await kogut.web?.stop();
  });
  return kogut;
}
