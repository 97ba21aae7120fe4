import { expect, test } from 'vitest';
import { deleteChecks } from '@/lib/checks/delete';
import { followAbsences } from '@/lib/checks/hosted/absence';
import { readAssignments } from '@/lib/checks/hosted/assignments';
import { readCheckConflicts } from '@/lib/checks/hosted/conflicts';
import { decideOnReports } from '@/lib/checks/hosted/decide';
import { askForRechecks, reportDoubts } from '@/lib/checks/hosted/rechecks';
import { checkTakers } from '@/lib/checks/hosted/takers';
import { checkInput } from '@/lib/checks/input';
import { hostReadings, hosts } from '@/lib/hosts/schema';
import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import { write } from '@/lib/platform/storage/writer';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';
import { add, firingAlerts, PROJECT, rowOf } from './support';

useDatabase();

const START = Date.UTC(2027, 0, 1);

async function hostNamed(name) {
  const host = { id: name, projectId: PROJECT, name, source: 'panel', createdAt: now() };
  await db().insert(hosts).values(host);
  return host;
}

async function send(host, type, data, ageMs = 0) {
  await write(await checkTakers[type](host, [{ ts: now() - ageMs, data }]));
  await decideOnReports();
}

const runOf = (id, status, more = {}) => ({ id, revision: 1, status, latencyMs: 1, detail: status, ...more });
const changesOf = async (id) =>
  (await db().$client`select status from check_changes where check_id = ${id} order by ts`).map(
    (row) => row.status,
  );

test('`from` needs a host, and a kind that a host can run', async () => {
  await expect(add('a', { from: 'nowhere' })).rejects.toMatchObject({ status: 422 });
  const { error } = checkInput.safeParse({
    kind: 'domain',
    name: 'a',
    service: 'a',
    target: 'acme.com',
    from: 'a',
  });
  expect(error.issues[0].message).toBe('a domain check does not run from a host');
});

test('an absent agent makes its checks unknown, and its backlog fills the gap without an alert', async () => {
  stopClockAt(START);
  const host = await hostNamed('away');
  const id = await add('gap', { from: 'away' });
  await send(host, 'run', runOf(id, 'up'));
  stopClockAt(START + MINUTE);
  await followAbsences(now());
  expect((await rowOf(id)).status).toBe('up');
  await followAbsences(START);
  expect(await rowOf(id)).toMatchObject({ status: 'unknown', lastDetail: 'The agent on away is away' });

  stopClockAt(START + HOUR);
  await send(host, 'run', runOf(id, 'down'), 50 * MINUTE);
  expect(await firingAlerts()).toEqual([]);
  await send(host, 'run', runOf(id, 'up'), SECOND);
  stopClockAt(now() + 5 * SECOND);
  await decideOnReports();
  await send(host, 'run', runOf(id, 'degraded', { isChange: true }), 30 * MINUTE);
  stopClockAt(now() + 5 * SECOND);
  await decideOnReports();
  expect(await changesOf(id)).toEqual(['up', 'unknown', 'down', 'degraded', 'up']);
  expect((await rowOf(id)).status).toBe('up');
  expect(await firingAlerts()).toEqual([]);

  stopClockAt(START + 2 * HOUR);
  await followAbsences(START);
  expect((await rowOf(id)).status).toBe('unknown');
  stopClockAt(now() + SECOND);
  await db().insert(hostReadings).values({ hostId: host.id, sampledAt: now() });
  await followAbsences(START);
  expect(await rowOf(id)).toMatchObject({ status: 'up', statusSince: now(), lastDetail: 'up' });
});

test('a recheck reaches the host, and is in doubt until a run answers it', async () => {
  const host = await hostNamed('asked');
  const id = await add('dependency', { from: 'asked' });
  const { version } = await readAssignments(host, null);
  expect(await readAssignments(host, version)).toBeNull();
  await askForRechecks([(await rowOf(id)).serviceId]);
  const [{ recheckAt }] = (await readAssignments(host, version)).checks;
  await send(host, 'run', runOf(id, 'up'));
  expect(await reportDoubts()).toBe(true);
  await send(host, 'run', runOf(id, 'up', { recheckAt }));
  expect(await reportDoubts()).toBe(false);
});

test('a command whose name is taken waits for it, and one that leaves the file returns as itself', async () => {
  const [first, second] = [await hostNamed('first'), await hostNamed('second')];
  const declare = (host, ...names) =>
    send(host, 'commands', { checks: names.map((name) => ({ name, service: 'jobs', everyMs: MINUTE })) });
  const commands = () =>
    db().$client`select id from checks where host_name = 'first' and archived_at is null`;
  const inPanel = await add('mail', { service: 'jobs' });
  await declare(first, 'raid');
  await declare(second, 'mail', 'raid');
  expect(await readCheckConflicts(second.id)).toMatchObject([
    { name: 'mail', with: 'panel', host: null },
    { name: 'raid', with: 'host', host: 'first' },
  ]);
  const [{ id }] = await commands();
  await send(second, 'command', {
    name: 'raid',
    service: 'jobs',
    status: 'down',
    latencyMs: 1,
    detail: 'no',
  });
  expect((await rowOf(id)).status).toBe('pending');

  await transaction((tx) => deleteChecks(tx, [{ id: inPanel }]));
  expect((await readCheckConflicts(second.id))[0].with).toBe('free');
  await declare(second, 'mail');
  expect(await readCheckConflicts(second.id)).toEqual([]);

  await declare(first);
  expect(await commands()).toHaveLength(0);
  await declare(first, 'raid');
  expect([...(await commands())]).toEqual([{ id }]);
});
