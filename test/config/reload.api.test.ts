import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { useKogut } from '../support/kogut';
import { startReceiver, startServer } from '../support/servers';

const folder = mkdtempSync(join(tmpdir(), 'kogut-config-'));
const path = join(folder, 'kogut.toml');
const kogut = useKogut({ worker: { optionalConfigPath: path } });
let target, receiver;

beforeAll(async () => {
  [target, receiver] = await Promise.all([startServer(), startReceiver()]);
  process.env.TEST_HOOK_URL = receiver.url;
});
afterAll(async () => {
  await Promise.all([target.stop(), receiver.stop()]);
  rmSync(folder, { recursive: true });
});

const file = ({ service = 'api', check = 'health', every = '1s' } = {}) => `
[retention]
check_results = "10d"

[[service]]
name = "${service}"
public = true
depends_on = ["db"]
deploy_watch = "15m"

[[service.check]]
id = "health"
name = "${check}"
kind = "http"
target = "${target.url}"
every = "${every}"

[[alert]]
kind = "webhook"
url = "\${TEST_HOOK_URL}"
allow_private = true
`;

const get = async (route) => (await kogut.admin.get(`/api/v1/${route}`)).body;
const serviceNames = async () => (await get('services')).services.map(({ name }) => name).sort();
let checkId, firstRun;

test('a file that appears is applied, adopting what the panel made', async () => {
  const body = { name: 'health', service: 'api', kind: 'http', target: target.url };
  checkId = (await kogut.admin.post('/api/v1/checks', body)).body.id;
  expect(await get('config/status')).toBeNull();

  writeFileSync(path, `\uFEFF${file()}`);
  await expect
    .poll(() => get('services/api'))
    .toMatchObject({
      managed: true,
      public: true,
      dependsOn: ['db'],
      deployWatchMs: 900_000,
      checks: [{ id: checkId, managed: true, everyMs: 1000, status: 'up' }],
    });
  await expect
    .poll(() => get('settings'))
    .toMatchObject({
      configFile: 'kogut.toml',
      retention: { checkResultsMs: 864_000_000 },
      channels: [{ name: 'webhook', managed: true }],
    });
  await expect.poll(async () => (firstRun = (await get(`checks/${checkId}/detail`)).beats[0])).toBeDefined();
  await kogut.admin.post('/api/v1/channels/webhook/test');
  expect(receiver.events()).toEqual(['test']);
});

test('what the file owns refuses changes', async () => {
  const answers = [
    await kogut.admin.put('/api/v1/services/api', { public: false }),
    await kogut.admin.delete('/api/v1/services/api'),
    await kogut.admin.delete(`/api/v1/checks/${checkId}`),
    await kogut.admin.delete('/api/v1/channels/webhook'),
  ];
  expect(answers.map(({ status }) => status)).toEqual([409, 409, 409, 409]);
});

test('a broken file is named by line and key while the last good one stays in force', async () => {
  writeFileSync(path, file({ service: 'other', every: 'often' }));
  await expect.poll(() => get('config/status')).toMatchObject({ line: 16, key: 'service.check.every' });
  expect((await get('summary')).configError.message).toContain('kogut.toml line 16');
  expect(await serviceNames()).toEqual(['api', 'db']);
});

test('a check with an id keeps its history through a rename and a move', async () => {
  writeFileSync(path, file({ service: 'shop', check: 'front door' }));
  await expect.poll(serviceNames).toEqual(['db', 'shop']);
  expect(await get('config/status')).toBeNull();
  const detail = await get(`checks/${checkId}/detail`);
  expect(detail).toMatchObject({ service: 'shop', check: { name: 'front door' } });
  expect(detail.beats[0]).toEqual(firstRun);
});

test('a missing file changes nothing', async () => {
  rmSync(path);
  await expect
    .poll(() => get('config/status'))
    .toMatchObject({ message: expect.stringContaining('is missing') });
  expect(await serviceNames()).toEqual(['db', 'shop']);
});

test('an emptied file archives, and everything returns with its history', async () => {
  const added = { name: 'by hand', service: 'db', kind: 'http', target: target.url };
  await kogut.admin.post('/api/v1/checks', added);
  writeFileSync(path, '');
  await expect.poll(serviceNames).toEqual(['db']);
  expect(await get('services/db')).toMatchObject({ managed: false, checks: [{ name: 'by hand' }] });
  expect((await kogut.admin.get(`/api/v1/checks/${checkId}`)).status).toBe(404);
  expect((await get('settings')).channels).toEqual([]);

  writeFileSync(path, file());
  await expect.poll(serviceNames).toEqual(['api', 'db']);
  expect((await get(`checks/${checkId}/detail`)).beats[0]).toEqual(firstRun);
});

test('a worker without the file changes nothing', async () => {
  await kogut.stopWorker();
  await kogut.startWorker({ optionalConfigPath: join(folder, 'elsewhere.toml') });
  expect(await serviceNames()).toEqual(['api', 'db']);
  expect(await get('config/status')).toBeNull();
});
