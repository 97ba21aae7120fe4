import { beforeAll, expect, test } from 'vitest';
import { applyAlerts } from '@/lib/incidents/alerts';
import { db, transaction } from '@/lib/platform/database/client';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { addHost, cpuOf, factsOf, frameOf, sampleOf } from '../hosts/support';
import { sendLogs } from '../logs/send';
import { useKogut } from '../support/kogut';
import { connectAgent } from '../support/mcp';
import { reconcile } from '../support/reconcile';
import { exportOf, newSpanId, newTraceId, span } from '../traces/support';

const kogut = useKogut({ worker: false });
const [SHOP, PAY] = ['default:store:Service:shop', 'default:store:Service:pay'];
const start = Date.now() - 30 * MINUTE;
const began = start + 25 * MINUTE;
let agent;

function request(at, index) {
  const [traceId, root, call] = [newTraceId(), newSpanId(), newSpanId()];
  const failed = at >= began && index % 2 === 0;
  const shared = {
    traceId,
    start: at,
    name: 'POST /pay',
    failed,
    resource: { 'service.namespace': 'store' },
  };
  return [
    span({ ...shared, id: root, service: 'shop', kind: 'server', durationMs: 30 }),
    span({ ...shared, id: call, parentId: root, service: 'shop', kind: 'client', durationMs: 22 }),
    span({ ...shared, parentId: call, service: 'pay', kind: 'server', durationMs: 20 }),
  ];
}

async function setAlert(key, service, title, host?) {
  const [row] = await db().$client`select id from services where name = ${service}`;
  const alert = title && {
    severity: 'critical',
    title,
    detail: 'Got 502',
    serviceId: row?.id ?? null,
    checkId: null,
    host,
  };
  await transaction((tx) => applyAlerts(tx, [{ projectId: 'default', key, at: Date.now(), alert }]));
  await reconcile();
}

beforeAll(async () => {
  agent = await connectAgent(kogut, await kogut.token('mcp'));
});

test('an empty project says why each list is empty', async () => {
  for (const tool of ['list_applications', 'list_alerts', 'list_incidents', 'list_nodes', 'list_anomalies']) {
    expect(await agent.call(tool, {})).toMatchObject({
      total: 0,
      items: [],
      hint: expect.stringMatching(/list_/),
    });
  }
});

test('lists services as soon as their telemetry is acknowledged, unhealthy first', async () => {
  const sender = await kogut.token('agent');
  const spans = Array.from({ length: 450 }, (_, index) => request(start + index * 4 * SECOND, index)).flat();
  await sender.post('/v1/traces', exportOf([...spans, span({ service: 'blog' })]));
  const line = (order) => ({
    service: 'pay',
    resource: { 'service.namespace': 'store' },
    ts: began + order * 5 * SECOND,
    severity: 'ERROR',
    body: `Card ${order} refused with password=hunter2`,
  });
  const started = { ...line(0), ts: start, severity: 'INFO', body: 'Started' };
  await sendLogs(sender, [started, ...Array.from({ length: 40 }, (_, order) => line(order))]);

  const idsOf = async (filters) => (await agent.call('list_applications', filters)).items.map(({ id }) => id);
  expect(await idsOf({})).toEqual([PAY, SHOP, 'default:default:Service:blog']);
  expect(await idsOf({ min_status: 'warning' })).toEqual([PAY, SHOP]);
  expect(await idsOf({ namespace: 'store', search: 'SHO' })).toEqual([SHOP]);
});

test("a service's status has charts only where it fails, and no secret from its logs", async () => {
  const status = await agent.call('get_application_status', { app_id: PAY });
  expect(status).toMatchObject({
    id: PAY,
    status: 'critical',
    untrusted: expect.stringContaining('log_patterns'),
  });
  expect(status.vitals.rps.sparkline).toHaveLength(12);
  expect(status.log_patterns).toEqual([
    { log_pattern: expect.any(String), sample: expect.stringMatching(/^Card/) },
  ]);
  expect(status.reports.filter(({ charts }) => charts).map(({ name }) => name)).toEqual(['slo', 'logs']);
  expect(JSON.stringify(status)).not.toContain('hunter2');
});

test('goes from an anomaly to its culprit, with a trace and a log pattern to follow', async () => {
  const { items } = await agent.call('list_anomalies', {});
  expect(items.map(({ application_id: id }) => id).sort()).toEqual([PAY, SHOP]);

  const found = await agent.call('investigate_anomaly', { app_id: SHOP, from: 'now-10m' });
  expect(found.causes[0]).toMatchObject({ application_id: PAY, kind: 'errors' });
  expect(found.propagation_map).toMatchObject([
    { application_id: SHOP, role: 'affected', troubled_calls: ['pay'] },
    { application_id: PAY, role: 'culprit' },
  ]);
  expect(JSON.stringify(found)).not.toContain('hunter2');
  const { evidence } = found.causes[0];
  const { trace_id } = evidence.find((each) => each.trace_id);
  expect((await agent.call('get_trace', { trace_id })).total).toBe(3);
  const { app_id, log_pattern } = evidence.find((each) => each.log_pattern);
  expect((await agent.call('query_logs', { app_id, log_pattern })).entries).not.toEqual([]);

  const healthy = await agent.call('investigate_anomaly', { app_id: SHOP, from: 'now-20m', to: 'now-10m' });
  expect(healthy).toMatchObject({ root_cause: null, causes: [] });
});

test("an incident's investigation is stored, and its alerts move from firing to resolved", async () => {
  await setAlert('one', 'shop', 'shop fails');
  const [incident] = (await agent.call('list_incidents', { state: 'open', app_id: SHOP })).items;
  const { key } = incident;
  expect(incident).toMatchObject({ application_id: SHOP, title: 'shop fails' });
  expect((await agent.call('get_incident_details', { key })).hint).toContain('investigate_anomaly');

  const found = await agent.call('investigate_anomaly', { incident_key: key });
  const { rca, alerts } = await agent.call('get_incident_details', { key });
  expect(rca.causes[0].application_id).toBe(PAY);
  expect(found).toMatchObject(rca);

  await setAlert('two', 'blog', 'blog fails');
  expect(await agent.call('list_alerts', { limit: 1 })).toMatchObject({
    total: 2,
    returned: 1,
    truncated: true,
  });
  expect((await agent.call('list_alerts', { app_id: SHOP, limit: 1 })).items).toMatchObject([
    { id: alerts[0].id, summary: 'shop fails', details: 'Got 502', incident_key: key },
  ]);
  await setAlert('two', 'blog', null);
  const ended = [{ application_id: 'default:default:Service:blog', resolved_at: expect.any(String) }];
  expect((await agent.call('list_alerts', { state: 'resolved' })).items).toMatchObject(ended);
  expect((await agent.call('list_incidents', { state: 'resolved' })).items).toMatchObject(ended);
});

test('shows a node with its sparklines, and names an overheated one as a cause', async () => {
  const host = await addHost(kogut, 'web-1');
  await host.deliver([frameOf('facts', factsOf()), frameOf('sample', sampleOf({ cpu: cpuOf(97) }))]);
  const { items } = await agent.call('list_nodes', { search: 'WEB' });
  expect(items).toMatchObject([{ id: 'default:web-1', cpu_percent: 97, memory_percent: 25 }]);

  const { vitals, reports } = await agent.call('get_node_details', { node_id: items[0].id });
  expect(vitals).toMatchObject({ cpu_percent: { last: 97 }, tx_bytes_per_second: { last: 2000 } });
  expect(reports.filter(({ charts }) => charts)).toMatchObject([{ name: 'cpu', status: 'warning' }]);

  await setAlert(`host:${host.id}:temperature`, null, 'web-1 is hot', 'web-1');
  const { key } = (await agent.call('list_incidents', {})).items.find(({ node_id: id }) => id);
  expect((await agent.call('investigate_anomaly', { incident_key: key })).causes[0].node_id).toBe(
    'default:web-1',
  );
});

test.each([
  ['get_application_status', { app_id: 'store:Service:shop' }, 'PROJECT_ID:NAMESPACE:KIND:NAME'],
  ['get_application_status', { app_id: 'default:store:Service:shoe' }, 'list_applications'],
  ['list_alerts', { app_id: 'default:store:Service:shoe' }, 'list_applications'],
  ['get_node_details', { node_id: 'default:web-9' }, 'list_nodes'],
  ['investigate_anomaly', { incident_key: 'nothing' }, 'list_incidents'],
  ['investigate_anomaly', {}, 'incident_key'],
])('%s refuses %j and says what to pass', async (tool, given, words) => {
  expect(await agent.refused(tool, given)).toContain(words);
});
