import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { sendMessage } from '@/lib/notify/channels/registry';
import { channelInput } from '@/lib/notify/input';
import { opened } from '../notify/stand-ins';
import { startServer } from '../support/servers';

let folder, server, url, token;

beforeAll(async () => {
  const placeholder = await startServer();
  await placeholder.stop();
  url = placeholder.url;
  folder = mkdtempSync(join(tmpdir(), 'kogut-ntfy-'));
  const config = join(folder, 'server.yml');
  const settings = {
    'listen-http': `127.0.0.1:${placeholder.port}`,
    'auth-file': join(folder, 'users.db'),
    'auth-default-access': 'read-only',
  };
  writeFileSync(config, JSON.stringify(settings));
  const env = { ...process.env, NTFY_CONFIG_FILE: config, NTFY_PASSWORD: 'pass word' };
  server = spawn('ntfy', ['serve'], { env, stdio: 'ignore' });
  await once(server, 'spawn');
  await vi.waitFor(() => fetch(`${url}/v1/health`), 20_000);
  const ntfy = (line) => execFileSync('sh', ['-c', `ntfy ${line} 2>&1`], { env, encoding: 'utf8' });
  ntfy('user add --role=admin kogut');
  [token] = /tk_\w+/.exec(ntfy('token add kogut'));
});

afterAll(async () => {
  if (server.kill()) await once(server, 'exit');
  rmSync(folder, { recursive: true });
});

async function deliver(topic, fields, message = opened) {
  const channel = { name: 'ops', kind: 'ntfy', url: `${url}/${topic}`, allowPrivate: true, ...fields };
  await sendMessage(channelInput.parse(channel), message);
  return (await fetch(`${url}/${topic}/json?poll=1`)).json();
}

test('a subscriber gets the alert', async () => {
  expect(await deliver('ops', { secret: token })).toMatchObject({
    title: '🔴 checkout is down',
    message: [...opened.lines, opened.link].join('\n'),
    priority: 5,
    click: opened.link,
  });
});

test.each(['語', '"', '😀'])('a very long text of %s stays a message', async (character) => {
  const long = character.repeat(9000);
  const fields = { username: 'kogut', secret: 'pass word' };
  const got = await deliver(`long-${long.charCodeAt(0)}`, fields, { ...opened, title: long, lines: [long] });
  expect(got.attachment).toBeUndefined();
  expect(got.message.endsWith(`${character}…\n${opened.link}`)).toBe(true);
});

test('a refusal is final, and in the words of ntfy', async () => {
  await expect(deliver('ops', {})).rejects.toMatchObject({
    message: 'ntfy answered 403 Forbidden: forbidden',
    permanent: true,
  });
});
