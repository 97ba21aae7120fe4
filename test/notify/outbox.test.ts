import { afterEach, expect, test } from 'vitest';
import { DeliveryError } from '@/lib/notify/delivery-error';
import { claimDue } from '@/lib/notify/outbox/claim';
import { enqueue } from '@/lib/notify/outbox/queue';
import { startOutbox } from '@/lib/notify/outbox/start';
import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { HOUR } from '@/lib/platform/duration';
import { registry } from '@/lib/platform/metrics';
import { useDatabase } from '../support/database';

useDatabase({ perTest: true });

const workers = [];
afterEach(() => Promise.all(workers.splice(0).map((worker) => worker.stop())));

async function startSending(send) {
  const record = async () => {};
  const prepare = async (entry) => ({ send: () => send(entry), recordSent: record, recordFailure: record });
  workers.push(await startOutbox(`worker ${workers.length}`, [{ name: 'test', prepare }]));
}

function queue(count, fieldsOf = () => ({})) {
  const common = {
    projectId: 'default',
    handler: 'test',
    lane: 'urgent',
    destination: 'one',
    notBefore: now(),
  };
  const messages = Array.from({ length: count }, (_, n) => ({
    ...common,
    subject: `s${n}`,
    payload: n,
    ...fieldsOf(n),
  }));
  return transaction((tx) => enqueue(tx, messages));
}

test('two workers send each message once, in order for each subject and destination', async () => {
  const sent = [];
  const send = async (entry) => void sent.push(entry);
  await startSending(send);
  await startSending(send);
  await queue(120, (n) => ({ subject: `s${n % 5}`, destination: `d${n % 2}` }));
  await expect.poll(() => db().$client`select from outbox`).toHaveLength(0);
  expect(sent).toHaveLength(120);
  for (let stream = 0; stream < 10; stream++) {
    const order = sent.map(({ payload }) => payload).filter((n) => n % 10 === stream);
    expect(order).toEqual(order.toSorted((a, b) => a - b));
  }
});

test('neither a hanging destination nor the bulk lane delays an alert', async () => {
  let release;
  const hang = new Promise((resolve) => (release = resolve));
  const started = [];
  await startSending(async ({ payload }) => {
    started.push(payload);
    if (payload !== 'alert') await hang;
  });
  await queue(50, () => ({ destination: 'hanging', payload: 'stuck' }));
  await queue(50, () => ({ lane: 'bulk', payload: 'mail' }));
  await queue(1, () => ({ subject: 'incident', payload: 'alert' }));
  await expect
    .poll(() => started.toSorted())
    .toEqual(['alert', 'mail', 'mail', 'stuck', 'stuck', 'stuck', 'stuck']);
  release();
});

test('a lease is renewed while sending, and passes on when its holder dies', async () => {
  await queue(1);
  expect(await claimDue('killed', [])).toHaveLength(1);
  expect(await claimDue('other', [])).toHaveLength(0);
  await db().$client`update outbox set leased_until = now() - interval '1 s'`;

  let release;
  await startSending(() => new Promise((resolve) => (release = resolve)));
  await expect.poll(() => release).toBeDefined();
  const leaseEnd = async () => (await db().$client`select leased_until::text as at from outbox`)[0].at;
  const first = await leaseEnd();
  await expect.poll(leaseEnd).not.toBe(first);
  release();
  await expect.poll(() => db().$client`select from outbox`).toHaveLength(0);
});

test('a failed message is due and retried unprompted; a held one is neither', async () => {
  const attempts = [];
  await queue(2, (n) => ({ notBefore: now() + n * HOUR }));
  await startSending(async ({ payload }) => {
    attempts.push(payload);
    throw new DeliveryError('no');
  });
  await expect.poll(() => attempts.length).toBeGreaterThan(1);
  expect(attempts).not.toContain(1);
  expect(await registry.getSingleMetricAsString('kogut_outbox_due')).toMatch(/^kogut_outbox_due 1$/m);
});
