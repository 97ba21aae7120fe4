import { describe, expect, test } from 'vitest';
import { ensureProjects } from '@/lib/access/projects';
import { listChannels } from '@/lib/notify/list';
import { addChannel, changeChannel, removeChannel } from '@/lib/notify/save';
import { syncFileChannels } from '@/lib/notify/sync-file';
import { db, transaction } from '@/lib/platform/database/client';
import { startServer } from '../support/servers';
import { clear, down, useStory, webhookTo, work } from './story';

const story = useStory();
const OPENED = 'opened: checkout is down';
const RESOLVED = 'resolved: Resolved: checkout is down';

const channelRows = () => listChannels(['default'], { withSettings: false });
const pointOpsAt = (receiver) =>
  transaction((tx) => changeChannel(tx, 'default', 'ops', webhookTo(receiver, 'ops')));

async function deliveries() {
  const { timeline } = await story.latest();
  return timeline
    .filter(({ kind }) => ['notified', 'delivery-failed'].includes(kind))
    .map(({ title }) => title);
}

describe('a channel that fails', () => {
  test('gets the alert afterwards, before its recovery, and no backlog of reminders', async () => {
    await story.ops.stop();
    await down();
    for (let hour = 0; hour < 30; hour += 3) await story.after('3h', []);
    await clear();
    await story.hears([]);
    expect(await channelRows()).toMatchObject([{ lastError: expect.stringMatching(/refused/i), waiting: 2 }]);

    await story.ops.start();
    await story.after('30s', [OPENED, RESOLVED]);
    expect(await deliveries()).toEqual([
      'Could not send the alert to ops; retrying',
      'Sent the alert to ops',
      'Sent the resolution to ops',
    ]);
    expect(await channelRows()).toMatchObject([{ lastError: null, waiting: 0 }]);
  });

  test.each([302, 401, 404, 500])('with %i is tried again a second later', async (status) => {
    story.ops.status = status;
    await down();
    await story.hears([]);
    story.ops.status = 204;
    await story.after('999ms', []);
    await story.after('1ms', [OPENED]);
  });

  test('is called at doubling intervals, with one id, and as Retry-After asks', async () => {
    const ids = [];
    let headers = {};
    const busy = await startServer((request, response) => {
      ids.push(request.headers['webhook-id']);
      response.writeHead(429, headers).end();
    });
    await pointOpsAt(busy);
    await down();
    const calledAt = [];
    for (let second = 0; second <= 20; second++) {
      if (second === 4) headers = { 'retry-after': '12' };
      await work();
      if (ids.length > calledAt.length) calledAt.push(second);
      story.skip('1s');
    }
    await busy.stop();
    expect(calledAt).toEqual([0, 1, 3, 7, 19]);
    expect(new Set(ids).size).toBe(1);
  });

  test('is tried at once when it is corrected', async () => {
    story.ops.status = 500;
    await down();
    await story.hears([]);
    const corrected = await story.receiver();
    await pointOpsAt(corrected);
    await story.hears([OPENED], corrected);
  });

  test.each([
    [410, '0s'],
    [500, '3d'],
  ])('with %i is given up after %s, and then gets no lone resolution', async (status, patience) => {
    story.ops.status = status;
    await down();
    await clear();
    await story.hears([]);
    await story.after(patience, []);
    story.ops.status = 200;
    await story.after('1m', []);
    expect((await deliveries()).at(-1)).toBe('Gave up sending the alert to ops');
    expect(await channelRows()).toMatchObject([
      { lastError: expect.stringContaining(`${status}`), waiting: 0 },
    ]);
  });

  test('takes its messages along when it is deleted', async () => {
    story.ops.status = 500;
    await down();
    await story.hears([]);
    await transaction((tx) => removeChannel(tx, 'default', 'ops'));
    expect(await db().$client`select from outbox`).toHaveLength(0);
  });
});

test('a channel added during an incident is told of it, and one added after is told nothing', async () => {
  await down();
  await story.hears([OPENED]);
  const during = await story.addChannel('during');
  await story.hears([OPENED], during);
  await clear();
  const late = await story.addChannel('late');
  await story.hears([RESOLVED]);
  await story.hears([RESOLVED], during);
  await story.hears([], late);
});

test("a project's incidents go to its own channels, with the project in the link", async () => {
  const projectId = (await transaction((tx) => ensureProjects(tx, ['eu'], 'panel'))).get('eu');
  const receiver = await story.receiver();
  await transaction((tx) => addChannel(tx, projectId, webhookTo(receiver, 'ops')));
  await down('health', { projectId });
  const [{ url, incident }] = await story.hears([OPENED], receiver);
  expect(url).toBe(`http://127.0.0.1:3000/incidents/${incident.id}?project=${projectId}`);
});

describe("the file's channels", () => {
  function sync(...receivers) {
    const inputs = receivers.map((receiver, n) => webhookTo(receiver, n ? `webhook-${n + 1}` : 'webhook'));
    return transaction((tx) =>
      syncFileChannels(
        tx,
        inputs.map((input) => ({ projectId: 'default', input })),
      ),
    );
  }

  test('keep their messages when reordered, and are untouched when unchanged', async () => {
    const [first, second] = [await story.receiver(), await story.receiver()];
    first.status = 500;
    await sync(first, second);
    await down();
    await story.hears([OPENED]);
    await story.hears([OPENED], second);

    const before = await db().$client`select * from channels order by id`;
    await sync(first, second);
    expect(await db().$client`select * from channels order by id`).toEqual(before);

    first.status = 200;
    await sync(second, first);
    await story.hears([OPENED], first);
    await sync(first);
    await clear();
    await story.hears([RESOLVED]);
    await story.hears([RESOLVED], first);
    expect(await channelRows()).toMatchObject([
      { name: 'ops', managed: false },
      { name: 'webhook', managed: true },
    ]);
  });

  test('pass their messages on to a corrected address', async () => {
    const [mistyped, meant] = [await story.receiver(), await story.receiver()];
    mistyped.status = 404;
    await sync(mistyped);
    await down();
    await clear();
    await story.hears([OPENED, RESOLVED]);
    await sync(meant);
    await story.hears([OPENED, RESOLVED], meant);
  });
});
