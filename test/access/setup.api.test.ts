import { expect, test } from 'vitest';
import { ADMIN, SETUP_TOKEN, useKogut } from '../support/kogut';

const kogut = useKogut({ worker: false, setUp: false });
const setUp = (fields) =>
  kogut.anonymous.post('/api/v1/auth/setup', { token: SETUP_TOKEN, ...ADMIN, ...fields });

test('a new kogut asks for setup', async () => {
  expect((await kogut.anonymous.get('/api/v1/auth')).body).toEqual({
    needsSetup: true,
    user: null,
    password: true,
    providers: [],
    proxy: false,
  });
});

test('a wrong token or a short password makes no account', async () => {
  expect((await setUp({ token: 'a guess' })).status).toBe(403);
  expect((await setUp({ password: 'short' })).body).toMatchObject({
    status: 422,
    detail: 'password: must be at least 8 characters',
  });
  expect((await kogut.anonymous.get('/api/v1/auth')).body.needsSetup).toBe(true);
});

test('racing setups make one admin, who is signed in', async () => {
  const answers = await Promise.all(['a', 'b'].map((name) => setUp({ email: `${name}@acme.test` })));
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);

  const winner = answers.find(({ status }) => status === 201);
  const admin = kogut.client({ cookie: winner.headers.getSetCookie()[0].split(';')[0] });
  expect((await admin.get('/api/v1/auth')).body).toMatchObject({
    needsSetup: false,
    user: { email: winner.body.email, role: 'admin' },
  });
  expect((await setUp({ email: 'late@acme.test' })).status).toBe(409);
});
