import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findIncidents } from '@/lib/incidents/list';
import { acknowledge } from '@/lib/incidents/respond';
import { claimDue } from '@/lib/notify/outbox/claim';
import { addChannel } from '@/lib/notify/save';
import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { MINUTE, parseDuration } from '@/lib/platform/duration';
import { reconcile } from '../support/reconcile';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';
import { startReceiver } from '../support/servers';
import { clear, declare, fail, hold, slow, START, webhookTo, work } from './story';

useDatabase();

const SERVICES = ['db', 'api', 'web', 'jobs'];
const ROUTES = {
  all: {},
  team: { services: ['web', 'jobs'], severity: 'critical' },
  boss: { afterMs: 10 * MINUTE },
  chat: {},
};

const service = fc.constantFrom(...SERVICES);
const action = fc.oneof(
  { weight: 8, arbitrary: fc.tuple(fc.constantFrom('fail', 'fail', 'clear', 'slow'), service) },
  { weight: 2, arbitrary: fc.tuple(fc.constant('hold'), fc.option(service), fc.constantFrom('20s', '30m')) },
  fc.tuple(fc.constantFrom('unhold', 'acknowledge', 'crash')),
  fc.tuple(fc.constant('toggle'), fc.constantFrom(...Object.keys(ROUTES))),
  fc.tuple(fc.constant('depend'), service, fc.subarray(SERVICES)),
  { weight: 2, arbitrary: fc.tuple(fc.constant('last')) },
);
const story = fc.record({
  edges: fc.record(
    Object.fromEntries(SERVICES.map((name) => [name, fc.subarray(SERVICES, { maxLength: 2 })])),
  ),
  steps: fc.array(
    fc.record({ action, wait: fc.constantFrom('0s', '2s', '6s', '15s', '11m', '1h'), isOn: fc.nat(3) }),
    { minLength: 10, maxLength: 24 },
  ),
});

/** What a channel has heard of each incident, as `(` for an opening, `)` for an end and `.` for the rest. */
function heardBy({ requests }) {
  const heard = new Map();
  for (const { event, incident } of requests.map(({ json }) => json).filter(({ incident }) => incident)) {
    const mark = { 'incident.opened': '(', 'incident.resolved': ')' }[event] ?? '.';
    heard.set(incident.id, (heard.get(incident.id) ?? '') + mark);
  }
  return heard;
}

async function play({ edges, steps }, receivers) {
  const clock = stopClockAt(START);
  const failing = new Set();
  const holds = [];
  const isHeld = (name) => holds.some((each) => (each.name ?? name) === name && each.ends > now());
  const openOf = async (name) =>
    (await findIncidents(['default'], { from: now(), to: 0 }, { service: name })).filter(
      ({ resolvedAt }) => !resolvedAt,
    );

  async function pass(wait, thorough) {
    clock.advance(parseDuration(wait));
    const before = receivers.all.requests.length;
    await work({ thorough });
    const loud = receivers.all
      .events()
      .slice(before)
      .filter((event) => event !== 'incident.resolved');
    if (SERVICES.every(isHeld)) expect(loud).toEqual([]);
  }

  /** Time enough for any wait, retry and digest, with every channel in order. */
  async function rest(waits = ['0s', '31s', '31s', '31s']) {
    for (const receiver of Object.values(receivers)) receiver.status = 200;
    for (const wait of waits) await pass(wait, true);
  }

  const actions = {
    fail: (name) => failing.add(name) && fail(name),
    slow: (name) => (failing.delete(name), slow(name)),
    clear: (name) => (failing.delete(name), clear(name)),
    hold: async (name, length) =>
      holds.push({ name, ends: now() + parseDuration(length), remove: await hold(name, length) }),
    unhold: () => holds.pop()?.remove(),
    depend: (name, above) => declare({ [name]: above }),
    toggle: (name) => (receivers[name].status = receivers[name].status === 200 ? 500 : 200),
    async acknowledge() {
      const [open] = await openOf();
      if (open) await acknowledge({ projectId: 'default', incidentId: open.id, by: 'admin@acme.test' });
    },
    async crash() {
      await reconcile();
      await claimDue('killed', []);
      await db().$client`update outbox set leased_until = now() - interval '1 s' where leased_by = 'killed'`;
    },
    async last() {
      const lasting = [...failing].filter((name) => !isHeld(name));
      await rest();
      for (const name of lasting) {
        const own = (await openOf(name)).find(({ severity }) => severity === 'critical');
        const id = own.partOf ?? own.id;
        const routed = ROUTES.team.services.includes(name) ? ['all', 'team'] : ['all'];
        for (const channel of routed) expect(heardBy(receivers[channel]).get(id), channel).toMatch(/\(\.*$/);
        expect(
          await db().$client`select from told_channels join channels on id = channel_id
          where name = 'chat' and incident_id = ${id}`,
        ).toHaveLength(1);
        expect((await openOf()).find((open) => open.id === id)).toMatchObject({ settling: false });
      }
    },
  };

  await declare(edges);
  for (const { action, wait, isOn } of steps) {
    await actions[action[0]](...action.slice(1));
    if (isOn) await pass('0s', action[0].endsWith('hold'));
    clock.advance(parseDuration(wait));
  }
  await actions.last();
  for (const name of SERVICES) await clear(name);
  await rest(['0s', '31s', '11m', '31s', '31s']);
}

test('through runs, dependencies, holds, dead channels and crashes, all that lasts is told, in turn', async () => {
  const receivers = {};
  for (const name of Object.keys(ROUTES)) receivers[name] = await startReceiver();
  await transaction(async (tx) => {
    for (const [name, route] of Object.entries(ROUTES))
      await addChannel(tx, 'default', { ...webhookTo(receivers[name], name), ...route });
    await tx.$client`update channels set digests = true where name = 'chat'`;
  });

  await fc.assert(
    fc.asyncProperty(story, async (given) => {
      for (const table of ['incidents', 'alert_changes', 'outbox', 'outbox_paces', 'holds'])
        await db().$client`delete from ${db().$client(table)}`;
      for (const receiver of Object.values(receivers)) Object.assign(receiver, { status: 200, requests: [] });
      await play(given, receivers);
      for (const name of ['all', 'team', 'boss']) {
        for (const marks of heardBy(receivers[name]).values()) expect(marks, name).toMatch(/^(\(\.*\))+$/);
      }
      expect(await db().$client`select from told_channels union all select from outbox`).toHaveLength(0);
    }),
    { seed: 20270301, numRuns: 12, endOnFailure: true },
  );
  await Promise.all(Object.values(receivers).map((receiver) => receiver.stop()));
}, 120_000);
