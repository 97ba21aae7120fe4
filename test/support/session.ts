export const ACCOUNT = { email: 'first@acme.test', password: 'correct horse battery' };

function post(url, path, body, headers = {}) {
  return fetch(url + path, {
    method: 'POST',
    headers: { origin: url, 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
}

/** Signs in to a kogut process. `status` is that of the sign-in; the rest calls with its cookie. */
export async function signIn(url, account = ACCOUNT) {
  const { status, headers } = await post(url, '/api/v1/auth/login', account);
  const cookie = headers.getSetCookie()[0]?.split(';')[0] ?? '';
  return {
    status,
    cookie,
    get: (path) => fetch(url + path, { headers: { cookie }, redirect: 'manual' }),
    post: (path, body) => post(url, path, body, { cookie }),
  };
}

/** Makes the first account from the link that a kogut process printed, and signs in. */
export async function setUpAccount(kogut) {
  const token = new URL(await kogut.setupLink()).searchParams.get('token');
  const response = await post(kogut.url, '/api/v1/auth/setup', { token, ...ACCOUNT });
  if (!response.ok) throw new Error(`setup failed: ${await response.text()}`);
  return signIn(kogut.url);
}
