import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readGatus } from '@/lib/importers/gatus/read';
import { readBackup } from '@/lib/importers/kuma/read-backup';
import { translateKuma } from '@/lib/importers/kuma/translate';
import { monitor } from '../importers/kuma-files';
import { diceFor, ROUNDS } from './dice';
import { brief, isOwnError, mutateValue, toJson } from './mutate';

const folder = mkdtempSync(join(tmpdir(), 'kogut-fuzz-'));
afterAll(() => rmSync(folder, { recursive: true }));

const window = { start: '23:00', duration: '1h', timezone: 'Europe/Warsaw', every: ['Monday'] };
const GATUS = {
  alerting: {
    slack: { 'webhook-url': 'http://127.0.0.1/hook', 'default-alert': { 'failure-threshold': 2 } },
  },
  endpoints: [
    {
      name: 'Front',
      group: 'shop',
      url: 'http://127.0.0.1/',
      interval: '1m',
      headers: { accept: 'text/html' },
      client: { timeout: '5s' },
      conditions: ['[STATUS] < 300', '[BODY].a[0] == any(1, 2)', '[CERTIFICATE_EXPIRATION] > 48h'],
      alerts: [{ type: 'slack' }],
      'maintenance-windows': [window],
    },
    { name: 'Names', url: '127.0.0.1', dns: { 'query-name': 'a.test', 'query-type': 'A' } },
  ],
  'external-endpoints': [{ name: 'Backup', token: 'a-token', heartbeat: { interval: '1h' } }],
  maintenance: window,
};

const KUMA = {
  version: '1.23.0',
  notificationList: [
    { id: 1, name: 'Hook', active: 1, config: '{"type":"webhook","webhookURL":"http://127.0.0.1/"}' },
  ],
  monitorList: [
    monitor(1, 'Front', {
      type: 'json-query',
      jsonPath: 'a.b',
      expectedValue: '1',
      headers: '{"accept":"text/html"}',
      accepted_statuscodes: ['200-299'],
      notificationIDList: { 1: true },
      tags: [{ name: 'shop' }],
      parent: 2,
    }),
    monitor(2, 'Shop', { type: 'group', parent: null }),
    monitor(3, 'Port', { type: 'port', hostname: '127.0.0.1', port: 80 }),
    monitor(4, 'Job', { type: 'push', pushToken: 'abcdefghij' }),
  ],
};

test.each([
  ['Gatus', GATUS, (path) => readGatus(path, {})],
  ['Uptime Kuma', KUMA, async (path) => translateKuma(readBackup(path))],
])('a file of %s: a draft or a clear error', { timeout: 60_000 * ROUNDS }, async (name, sample, read) => {
  const [dice, path, faults] = [diceFor(name), join(folder, 'file.json'), []];
  writeFileSync(path, toJson(sample));
  expect((await read(path)).checks.length).toBeGreaterThan(1);
  for (let round = 0; round < 40 * ROUNDS && faults.length < 3; round++) {
    const text = toJson(mutateValue(dice, mutateValue(dice, sample)));
    writeFileSync(path, text);
    await read(path).catch((error) => isOwnError(error) || faults.push(`${error.stack} for ${brief(text)}`));
  }
  expect(faults).toEqual([]);
});
