import { beforeEach, expect, test } from 'vitest';
import { findIncidents } from '@/lib/incidents/list';
import { acknowledge } from '@/lib/incidents/respond';
import { readMonthPage } from '@/lib/overview/report/read-month';
import { MINUTE } from '@/lib/platform/duration';
import { reconcile } from '../../support/reconcile';
import { clear, declare, fail, hold, slow } from '../../incidents/story';
import { stopClockAt } from '../../support/clock';
import { useDatabase } from '../../support/database';

let clock;
useDatabase({ perTest: true });
beforeEach(() => void (clock = stopClockAt('2027-03-31T20:00Z')));

const ack = (service) => async () => {
  const [{ id }] = await findIncidents(['default'], { from: 0, to: clock.now() }, { service });
  await acknowledge({ projectId: 'default', incidentId: id, by: 'admin@acme.test' });
};
const fails = (service) => () => fail(service);
const recovers = (service, reason) => () => clear(service, { reason });

/** A number lets that many minutes pass. */
async function play(...steps) {
  for (const step of steps) {
    await (typeof step === 'number' ? clock.advance(step * MINUTE) : step());
    await reconcile({ thorough: true });
  }
}

async function report(month = '2027-03') {
  const { overall, services } = await readMonthPage(['default'], { month, limit: 50, offset: 0 });
  return { overall, ...Object.fromEntries(services.map((row) => [row.name, row])) };
}

const means = (toAcknowledge, toRecover) => ({
  meanAcknowledgeMs: toAcknowledge && toAcknowledge * MINUTE,
  meanRecoverMs: toRecover && toRecover * MINUTE,
});

test('each mean covers only the incidents that got that far', async () => {
  await play(fails('api'), 2, ack('api'), 8, recovers('api'), 20);
  await play(fails('api'), 20, recovers('api'), 20);
  await play(fails('api'), 4, ack('api'), 50, recovers('api', 'paused'), 20);
  await play(fails('api'), fails('web'), 9, ack('web'), 21, recovers('web'));
  expect(await report()).toMatchObject({
    api: { incidents: 4, acknowledged: 2, recovered: 2, open: 1, ...means(3, 15) },
    overall: { incidents: 5, acknowledged: 3, recovered: 3, open: 1, ...means(5, 20) },
  });
});

test('an incident across two months belongs whole to the first', async () => {
  await play(230, fails('api'), 15, ack('api'), 45, recovers('api'));
  expect((await report('2027-04')).api).toMatchObject({
    incidents: 0,
    ...means(null, null),
    previous: { incidents: 1, ...means(15, 60) },
  });
});

test('a warning counts apart, and from its escalation as an incident', async () => {
  await play(
    () => slow('web'),
    () => slow('api'),
    1,
    ack('api'),
    ack('web'),
    30,
  );
  await play(fails('api'), 3, ack('api'), 4, recovers('api'), recovers('web'));
  expect(await report()).toMatchObject({
    api: { incidents: 1, warnings: 0, ...means(3, 7) },
    web: { incidents: 0, warnings: 1, ...means(null, null) },
  });
});

test('a relapse is the same incident, and keeps the first acknowledgement', async () => {
  await play(fails('api'), 2, ack('api'), 3, recovers('api'), 1, fails('api'), 4, recovers('api'), 15);
  expect((await report()).api).toMatchObject({ incidents: 1, ...means(2, 10) });
});

test('maintenance excuses what does not outlast it, and a silence nothing', async () => {
  for (const service of ['brief', 'long']) await hold(service, '30m', { kind: 'maintenance' });
  await hold('long', '10m', { kind: 'maintenance', startsIn: '30m' });
  await hold('silenced', '30m');
  await play(5, fails('brief'), fails('long'), fails('silenced'), 5, ack('long'));
  await play(recovers('brief'), recovers('silenced'));
  expect((await report()).long.incidents).toBe(0);
  await play(37, recovers('long'));
  expect(await report()).toMatchObject({
    brief: { incidents: 0 },
    long: { incidents: 1, ...means(0, 7) },
    silenced: { incidents: 1, ...means(null, 5) },
    overall: { incidents: 2, ...means(0, 6) },
  });
});

test('an outage counts for each service behind it, and once in the total', async () => {
  await declare({ api: ['db'] });
  await play(fails('db'), 1, fails('api'), 3, ack('db'), 6, recovers('api'), recovers('db'));
  expect(await report()).toMatchObject({
    db: { incidents: 1, ...means(4, 10) },
    api: { incidents: 1, ...means(3, 9) },
    overall: { incidents: 1, ...means(4, 10) },
  });
});

test('the total counts a service that fails behind one in maintenance', async () => {
  await declare({ api: ['db'] });
  await hold('db', '30m', { kind: 'maintenance' });
  await play(fails('db'), 1, fails('api'), 9, recovers('api'), recovers('db'));
  expect(await report()).toMatchObject({
    db: { incidents: 0 },
    overall: { incidents: 1, ...means(null, 9) },
  });
});
