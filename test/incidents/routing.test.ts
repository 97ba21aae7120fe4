import { describe, expect, test } from 'vitest';
import { addHold } from '@/lib/holds/save';
import { hostNames } from '@/lib/hosts/find';
import { changeChannel } from '@/lib/notify/save';
import { now } from '@/lib/platform/clock';
import { transaction } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { clear, down, fail, hold, slow, useStory, webhookTo } from './story';

const story = useStory();
const OPENED = 'opened: api is down';
const UPDATED = 'updated: api is down';
const REMINDER = 'reminder: Still open: api is down';
const RESOLVED = 'resolved: Resolved: api is down';

const edit = (receiver, name, routing) =>
  transaction((tx) => changeChannel(tx, 'default', name, { ...webhookTo(receiver, name), ...routing }));

describe('a channel with a route', () => {
  test('hears of its services and of incidents that have none, and of nothing else', async () => {
    const team = await story.addChannel('team', { services: ['web'] });
    await fail('api');
    await story.hears([OPENED]);
    await story.after('1h', [REMINDER]);
    await clear('api');
    await story.hears([RESOLVED]);
    await fail('web');
    story.skip('1s');
    await down('network', { service: null, title: 'no network' });
    for (const receiver of [story.ops, team])
      await story.hears(['opened: web is down', 'opened: no network'], receiver);
  });

  test('for critical incidents hears of a warning once it turns critical', async () => {
    const pager = await story.addChannel('pager', { severity: 'critical' });
    await slow('api');
    await story.hears(['opened: api is slow']);
    await story.after('1d', ['reminder: Still open: api is slow']);
    await fail('api');
    await story.hears([UPDATED]);
    await slow('api');
    await story.hears([RESOLVED, 'opened: api is slow']);
    await story.hears([OPENED, RESOLVED], pager);
  });

  test('is told the end of what it heard, whatever its route has become', async () => {
    const team = await story.addChannel('team', { services: ['web'] });
    await fail('api');
    await story.hears([OPENED]);
    await edit(story.ops, 'ops', { services: ['web'], afterMs: 60 * MINUTE });
    await edit(team, 'team', { services: ['api'] });
    await story.hears([OPENED], team);
    await clear('api');
    await story.hears([RESOLVED]);
    await story.hears([RESOLVED], team);
  });

  test('that refused an opening is tried again only when a reminder is due', async () => {
    story.ops.status = 410;
    await fail('api');
    await story.hears([]);
    story.ops.status = 200;
    await story.after('59m', []);
    await story.after('1m', [OPENED]);
  });
});

describe('a channel with `after`', () => {
  const addBoss = () => story.addChannel('boss', { afterMs: 10 * MINUTE });

  test('hears once nobody has acknowledged for that long, and then hears the rest', async () => {
    const boss = await addBoss();
    await fail('api');
    await story.hears([OPENED]);
    await story.after('5m', [], boss);
    await down('pay', { service: 'api', title: 'payments fail' });
    await story.after('4m59s', [], boss);
    await story.after('1s', [OPENED], boss);
    await story.after('50m', [REMINDER]);
    await story.acknowledge();
    await clear('pay');
    await clear('api');
    await story.hears([RESOLVED]);
    await story.hears([REMINDER, RESOLVED], boss);
  });

  test('hears nothing of what ends sooner', async () => {
    const boss = await addBoss();
    await fail('api');
    await story.hears([OPENED]);
    story.skip('9m');
    await clear('api');
    await story.after('2m', [RESOLVED]);
    await story.after('1h', [], boss);
  });

  test('hears nothing of what is acknowledged, until a fresh critical alert has lasted as long', async () => {
    const boss = await addBoss();
    await fail('api');
    await story.hears([OPENED]);
    await story.acknowledge();
    await story.after('2h', [], boss);
    await down('pay', { service: 'api', title: 'payments fail' });
    await story.hears([UPDATED]);
    await story.after('9m59s', [], boss);
    await story.after('1s', [OPENED], boss);
  });

  test('counts from the end of a hold, when the others first heard', async () => {
    const boss = await addBoss();
    await hold('api', '30m');
    await fail('api');
    await story.hears([]);
    await story.after('30m', [OPENED]);
    await story.after('9m59s', [], boss);
    await story.after('1s', [OPENED], boss);
  });
});

describe.each(['silence', 'maintenance'])('under %s', (kind) => {
  test('an incident opens and shows, and alerts when the hold ends', async () => {
    await hold('api', '3h', { kind });
    await fail('api');
    await story.hears([]);
    await story.after('2h59m59s', []);
    expect(await story.incidents()).toMatchObject([{ heldBy: { kind, reason: 'upgrade' } }]);
    await story.after('1s', [OPENED]);
    const { heldBy, timeline } = await story.latest();
    expect(heldBy).toBeNull();
    expect(timeline.map(({ kind }) => kind)).toEqual(['opened', 'held', 'unheld', 'notified']);
    await story.after('59m', []);
    await story.after('1m', [REMINDER]);
  });
});

describe('a hold', () => {
  test('covers only its service, and lets go when it is deleted', async () => {
    const remove = await hold('api', '1h');
    await fail('api');
    await fail('web');
    await story.hears(['opened: web is down']);
    await remove();
    await story.hears([OPENED]);
  });

  test('keeps what came and went inside it, also when kogut was off', async () => {
    await hold(null, '10m');
    await fail('api');
    await story.after('1m', []);
    await clear('api');
    await fail('web');
    await fail('db');
    story.skip('1m');
    await clear('web');
    await story.after('5h', ['opened: db is down']);
  });

  test('stops reminders and updates, owes the update afterwards, and never delays an end', async () => {
    await slow('api');
    await story.hears(['opened: api is slow']);
    await hold('api', '2d');
    await story.after('1d', []);
    await fail('api');
    await story.after('2h', []);
    await story.after('22h', [UPDATED]);
    await hold('api', '1d');
    await story.after('2h', []);
    await clear('api');
    await story.hears([RESOLVED]);
  });

  test('that ends reminds those who were told before, unless someone has acknowledged', async () => {
    await fail('api');
    await story.hears([OPENED]);
    await hold('api', '10m');
    await story.hears([]);
    await story.after('10m', [REMINDER]);
    await hold('api', '10m');
    await story.acknowledge();
    await story.hears([]);
    await story.after('10m', []);
  });

  test('that repeats daily follows its wall clock, and applies when kogut starts inside it', async () => {
    const night = {
      starts: Date.parse('2027-03-02T04:00+01:00'),
      ends: Date.parse('2027-03-02T05:00+01:00'),
    };
    const daily = { scope: 'all', ...night, repeat: 'daily', timezone: 'Europe/Copenhagen' };
    await transaction((tx) => addHold(tx, 'default', 'maintenance', daily, 'admin@acme.test', hostNames));
    story.skip(`${Date.parse('2027-03-28T04:30+02:00') - now()}ms`);
    await fail('api');
    await story.hears([]);
    await story.after('29m59s', []);
    await story.after('1s', [OPENED]);
  });

  test('that opens by itself stops what was already waiting', async () => {
    await hold('api', '1h', { startsIn: '1m' });
    story.ops.status = 500;
    await fail('api');
    await story.hears([]);
    story.ops.status = 200;
    await story.after('1m', []);
    await story.after('59m', []);
    await story.after('1m', [OPENED]);
  });
});
