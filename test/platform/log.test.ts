import { pino } from 'pino';
import { expect, test } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { log } from '@/lib/platform/log';
import { ADMIN, SETUP_TOKEN, useKogut } from '../support/kogut';
import { handleApi } from '@/lib/root/api';

const kogut = useKogut({ worker: false });

test('a failed request is logged with its cause and none of its secrets', async () => {
  const lines = [];
  log.level = 'trace';
  log[pino.symbols.streamSym] = { write: (line) => lines.push(line) };
  await db().$client`alter table users add constraint refuses_everyone check (false) not valid`;

  const { cookie } = kogut.admin.credentials;
  const response = await handleApi(
    new Request(`http://kogut.test/api/v1/users?token=${SETUP_TOKEN}`, {
      method: 'POST',
      headers: { cookie, host: 'kogut.test', origin: 'http://kogut.test' },
      body: JSON.stringify({ email: 'new@acme.test', role: 'viewer', password: ADMIN.password }),
    }),
  );

  expect(await response.json()).toMatchObject({ status: 500, detail: expect.not.stringContaining('users') });
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { level: 'error', err: { code: '23514', message: expect.stringContaining('refuses_everyone') } },
  ]);
  for (const secret of [ADMIN.password, 'argon2', cookie.split('=')[1], SETUP_TOKEN]) {
    expect(lines[0]).not.toContain(secret);
  }
});
