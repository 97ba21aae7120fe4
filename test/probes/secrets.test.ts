import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MASK } from '@/lib/probes/kind';
import { maskSecrets, unmaskSecrets } from '@/lib/probes/kinds';
import { answer, check, parse, serve } from './support';

const stored = {
  name: 'API',
  ...parse('https://ops:hunter2@acme.test/hooks/Zx81kQ0pLm42/run?page=a+b&api_key=k%2F1&api_key=k2', {
    headers: { Authorization: 'Bearer abc', 'X-Tenant': 'blue' },
    body: '{"pin":1234}',
    expect: [{ json: 'token', equals: 'abc' }, { finalUrl: 'https://acme.test/done?code=77' }],
  }),
};

test('writers see all but credentials', () => {
  expect(maskSecrets(stored, 'writer')).toEqual({
    ...stored,
    target: `https://ops:${MASK}@acme.test/hooks/Zx81kQ0pLm42/run?page=a+b&api_key=${MASK}&api_key=${MASK}`,
    headers: { Authorization: MASK, 'X-Tenant': 'blue' },
  });
  expect(maskSecrets(parse('https://sk_live@acme.test'), 'writer').target).toBe(`https://${MASK}@acme.test/`);
});

test('viewers see nothing that may be one', () => {
  expect(maskSecrets(stored, 'viewer')).toEqual({
    ...stored,
    target: `https://${MASK}:${MASK}@acme.test/hooks/${MASK}/run?page=${MASK}&api_key=${MASK}&api_key=${MASK}`,
    headers: { Authorization: MASK, 'X-Tenant': MASK },
    body: MASK,
    expect: [{ json: 'token', equals: MASK }, { finalUrl: `https://acme.test/done?code=${MASK}` }],
  });
  const plain = parse('https://acme.test/api/v2/oauth2/health-check.json');
  expect(maskSecrets(plain, 'viewer')).toEqual(plain);
});

test('what was masked comes back whole', () => {
  const url = fc.webUrl({ withQueryParameters: true, authoritySettings: { withUserInfo: true } });
  const property = fc.property(url, fc.constantFrom('writer', 'viewer'), (target, audience) => {
    const { name: _name, ...fields } = { ...stored, target: parse(target).target };
    const sent = maskSecrets(fields, audience);
    expect(unmaskSecrets(parse(sent.target, sent), fields)).toEqual(fields);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('secrets survive a change of path', () => {
  const sent = maskSecrets(stored, 'writer');
  const edited = unmaskSecrets({ ...sent, target: sent.target.replace('/run', '/walk') }, stored);
  expect(edited).toEqual({ ...stored, target: stored.target.replace('/run', '/walk') });
});

test.each([
  ['host', (sent) => ({ target: sent.target.replace('acme.test', 'other.test') })],
  ['port', (sent) => ({ target: sent.target.replace('acme.test', 'acme.test:8443') })],
  ['scheme', (sent) => ({ target: sent.target.replace('https', 'http') })],
  ['Host header', (sent) => ({ headers: { ...sent.headers, Host: 'other.test' } })],
])('secrets are dropped with a new %s', (_what, edit) => {
  const sent = maskSecrets(stored, 'writer');
  const edited = unmaskSecrets({ ...sent, ...edit(sent) }, stored);
  expect(JSON.stringify(edited)).not.toMatch(/hunter2|Bearer|api_key|\*/);
  expect(edited.headers['X-Tenant']).toBe('blue');
});

test('a mask with nothing behind it is never kept', () => {
  expect(JSON.stringify(unmaskSecrets(maskSecrets(stored, 'viewer'), null))).not.toContain('*');
});

test('a detail repeats no secret that the server echoes', async () => {
  const server = await serve((request, response) => {
    const { authorization, 'x-api-key': key } = request.headers;
    const echo = {
      a: authorization,
      b: `bad key ${key}`,
      c: 'wrong: hunter2',
      d: 'no sesame',
      token: 'fresh',
    };
    response.end(JSON.stringify(echo));
  });
  const seen = async (json) => {
    const fields = {
      headers: { 'X-Api-Key': 'topsecret' },
      body: '{"user":"ops","password":"sesame"}',
      expect: [{ json, equals: 1 }],
    };
    const { detail } = await check(`http://ops:hunter2@127.0.0.1:${server.port}`, fields);
    return detail.split('got ')[1].replaceAll(MASK, '#');
  };
  const details = await Promise.all(['a', 'b', 'c', 'd', 'token'].map(seen));
  expect(details).toEqual(['"Basic #"', '"bad key #"', '"wrong: #"', '"no #"', '#']);
});

test("a detail hides an echoed header of the user's own, whatever its name", async () => {
  const server = await serve((request, response) => response.end(JSON.stringify(request.headers)));
  const headers = { 'X-Origin-Verify': 'open-sesame', Accept: 'text/plain' };
  const detailOf = async (json) =>
    (await check(server.url, { headers, expect: [{ json, equals: 1 }] })).detail;
  expect(await detailOf('x-origin-verify')).toContain(`got "${MASK}"`);
  expect(await detailOf('accept')).toContain('got "text/plain"');
});

test('a detail names a URL without its query and tokens', async () => {
  const server = await serve(answer(302, { location: '/in/Zx81kQ0pLm42?code=77' }));
  expect((await check(server.url)).detail).toBe(`Redirect loop at ${server.url}/in/${MASK}`);
  const fields = { followRedirects: false, expect: [{ header: 'location', equals: '/' }] };
  expect((await check(server.url, fields)).detail).not.toMatch(/Zx81|77/);
});
