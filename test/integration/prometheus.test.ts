import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { freeAddress } from '../support/free-address';
import { useKogut } from '../support/kogut';
import { createFolder, startProgram } from '../support/process';
import { startServer } from '../support/servers';

const kogut = useKogut();
const PATIENCE = { timeout: 40_000, interval: 200 };
let folder, exporter, prometheus, prometheusUrl;
let scrapes = 0;
let hasQueue = true;

function exposition() {
  scrapes++;
  return `# HELP orders_total Orders taken
# TYPE orders_total counter
orders_total{shop="Łódź \\"old\\" town"} ${1e6 + scrapes ** 2 / 3}
odd{kind="nan"} NaN
odd{kind="infinite"} -Inf
odd{kind="zero"} 0
odd{kind="tiny"} 5e-324
${hasQueue ? 'queue_length 7' : ''}
`;
}

beforeAll(async () => {
  folder = createFolder();
  exporter = await startServer((_, response) =>
    response.setHeader('content-type', 'text/plain; version=0.0.4').end(exposition()),
  );
  const { token } = (await kogut.admin.post('/api/v1/tokens', { scope: 'agent', label: 'Prometheus' })).body;
  const targets = [`127.0.0.1:${exporter.port}`];
  const config = {
    scrape_configs: [{ job_name: 'shop', scrape_interval: '250ms', static_configs: [{ targets }] }],
    remote_write: [
      {
        url: `${kogut.web.nextUrl()}/prometheus/api/v1/write`,
        authorization: { credentials: token },
        queue_config: { batch_send_deadline: '100ms' },
        metadata_config: { send_interval: '1s' },
      },
    ],
  };
  writeFileSync(join(folder.path, 'prometheus.yml'), JSON.stringify(config));
  const address = await freeAddress();
  prometheusUrl = `http://${address}`;
  prometheus = startProgram([
    'prometheus',
    `--config.file=${folder.path}/prometheus.yml`,
    `--storage.tsdb.path=${folder.path}/data`,
    `--web.listen-address=${address}`,
  ]);
  await prometheus.waitFor(/ready to receive web requests/);
});

afterAll(async () => {
  await prometheus.stop('SIGKILL');
  await exporter.stop();
  folder.remove();
});

const pathOf = (query, time) => `/api/v1/query?${new URLSearchParams({ query, ...(time && { time }) })}`;
const askKogut = async (...asked) =>
  (await kogut.admin.get(`/prometheus${pathOf(...asked)}`)).body.data.result;
const askPrometheus = async (...asked) =>
  (await (await fetch(prometheusUrl + pathOf(...asked))).json()).data.result;
const orders = async () => (await askKogut('orders_total[1h]'))[0]?.values ?? [];

test('kogut has the samples that Prometheus scraped', { timeout: 60_000 }, async () => {
  await expect.poll(async () => (await orders()).length, PATIENCE).toBeGreaterThan(8);
  const [time] = (await orders()).at(-3);
  for (const query of ['orders_total[1h]', 'odd', 'up', 'irate(orders_total[1m])']) {
    const expected = await askPrometheus(query, time);
    expect(expected).not.toEqual([]);
    const found = await askKogut(query, time);
    expect(found).toHaveLength(expected.length);
    expect(found).toEqual(expect.arrayContaining(expected));
  }
});

test('metadata arrives', { timeout: 60_000 }, async () => {
  const read = async () => (await kogut.admin.get('/prometheus/api/v1/metadata')).body.data.orders_total;
  await expect.poll(read, PATIENCE).toEqual([{ type: 'counter', help: 'Orders taken', unit: '' }]);
});

test('a series that the exporter drops ends at once, and keeps its past', { timeout: 60_000 }, async () => {
  expect(await askKogut('queue_length')).toHaveLength(1);
  hasQueue = false;
  await expect.poll(() => askKogut('queue_length'), PATIENCE).toEqual([]);
  expect(await askKogut('last_over_time(queue_length[5m])')).toMatchObject([
    { value: [expect.anything(), '7'] },
  ]);
  expect(prometheus.output()).not.toMatch(/non-recoverable|Failed to send/);
});
