import { afterEach, beforeEach, expect } from 'vitest';
import { addHold, removeHold } from '@/lib/holds/save';
import { hostNames } from '@/lib/hosts/find';
import { applyAlerts } from '@/lib/incidents/alerts';
import { findIncidents } from '@/lib/incidents/list';
import { readIncident } from '@/lib/incidents/read';
import { acknowledge } from '@/lib/incidents/respond';
import { attemptDelivery, settleAttempt } from '@/lib/notify/outbox/attempt';
import { claimDue } from '@/lib/notify/outbox/claim';
import { addChannel } from '@/lib/notify/save';
import { now } from '@/lib/platform/clock';
import { transaction } from '@/lib/platform/database/client';
import { parseDuration } from '@/lib/platform/duration';
import { outboxHandlers } from '@/lib/root/outbox-handlers';
import { declareDependencies } from '@/lib/services/edges';
import { ensureServices } from '@/lib/services/ensure';
import { reconcile } from '../support/reconcile';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';
import { startReceiver } from '../support/servers';

export const START = Date.UTC(2027, 2, 1, 12);

/** Sets an alert, or clears it when `severity` is null, as a signal would. */
function signal(
  key,
  severity,
  { title, service = 'checkout', detail = null, reason, projectId = 'default' } = {},
) {
  return transaction(async (tx) => {
    const serviceId = service && (await ensureServices(tx, projectId, [service], 'panel')).get(service);
    const alert = severity && { severity, title, detail, serviceId, checkId: key };
    await applyAlerts(tx, [{ projectId, key, at: now(), alert, reason }]);
  });
}

export const down = (key = 'health', options = {}) =>
  signal(key, 'critical', { title: 'checkout is down', detail: 'Connection refused', ...options });
export const warn = (key, title) => signal(key, 'warning', { title });
export const clear = (key = 'health', options = {}) => signal(key, null, options);

/** For stories of many services, each with one check named after it. */
export const fail = (service) => down(service, { service, title: `${service} is down` });
export const slow = (service) => signal(service, 'warning', { service, title: `${service} is slow` });

/** Takes `{ api: ['db'] }`. */
export function declare(dependsOn) {
  return transaction(async (tx) => {
    const ids = await ensureServices(tx, 'default', [...new Set(Object.entries(dependsOn).flat(2))], 'panel');
    const declared = Object.entries(dependsOn).map(([name, above]) => ({
      projectId: 'default',
      serviceId: ids.get(name),
      dependencyIds: above.map((each) => ids.get(each)),
    }));
    await declareDependencies(tx, 'panel', declared);
  });
}

/** Holds a service, or with null everything. Resolves to the function that deletes the hold. */
export async function hold(name, length, { kind = 'silence', startsIn = '0s' } = {}) {
  const starts = now() + parseDuration(startsIn);
  const window = { starts, ends: starts + parseDuration(length), reason: 'upgrade' };
  const id = await transaction(async (tx) => {
    if (name) await ensureServices(tx, 'default', [name], 'panel');
    return addHold(
      tx,
      'default',
      kind,
      { scope: name ? 'service' : 'all', name, ...window },
      'admin@acme.test',
      hostNames,
    );
  });
  return () => transaction((tx) => removeHold(tx, 'default', kind, id));
}

export const webhookTo = (receiver, name) => ({
  kind: 'webhook',
  name,
  url: receiver.url,
  allowPrivate: true,
});

/** Everything a worker would do at this instant. Nothing is kept between calls, as across a restart. */
export async function work({ thorough = true } = {}) {
  await reconcile({ thorough });
  for (let claimed; (claimed = await claimDue('worker', [])).length > 0;) {
    for (const entry of claimed.toSorted((a, b) => a.id - b.id))
      await settleAttempt('worker', await attemptDelivery(entry, outboxHandlers));
  }
}

/** A fresh database, a stopped clock and one channel, `ops`. A message that no test step expects fails it. */
export function useStory({ thorough = true } = {}) {
  let clock;
  let receivers;

  const story = {
    async receiver() {
      const receiver = Object.assign(await startReceiver(), { seen: 0 });
      receivers.push(receiver);
      return receiver;
    },
    async addChannel(name, routing = {}) {
      const receiver = await story.receiver();
      await transaction((tx) => addChannel(tx, 'default', { ...webhookTo(receiver, name), ...routing }));
      return receiver;
    },
    skip: (duration) => clock.advance(parseDuration(duration)),
    /** Works, then expects exactly these new messages, as `event: first line`. Returns their bodies. */
    async hears(expected, receiver = story.ops) {
      await work({ thorough });
      const fresh = receiver.requests.slice(receiver.seen).map(({ json }) => json);
      receiver.seen += fresh.length;
      const heard = fresh.map(
        ({ event, text }) => `${event.replace('incident.', '')}: ${text.split('\n')[0]}`,
      );
      expect(heard).toEqual(expected);
      return fresh;
    },
    after(duration, expected, receiver = story.ops) {
      story.skip(duration);
      return story.hears(expected, receiver);
    },
    incidents: () => findIncidents(['default'], { from: 0, to: now() }),
    latest: async () => readIncident(['default'], (await story.incidents())[0].id),
    acknowledge: async () =>
      acknowledge({ projectId: 'default', incidentId: (await story.latest()).id, by: 'admin@acme.test' }),
  };

  useDatabase({ perTest: true });
  beforeEach(async () => {
    clock = stopClockAt(START);
    receivers = [];
    story.ops = await story.addChannel('ops');
  });
  afterEach(async () => {
    await work();
    await Promise.all(receivers.map((receiver) => receiver.stop()));
    expect(receivers.flatMap(({ requests, seen }) => requests.slice(seen).map(({ body }) => body))).toEqual(
      [],
    );
  });
  return story;
}
