import { randomBytes } from 'node:crypto';
import { json } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Outbox } from '@/agent/delivery/outbox';
import { sendNext } from '@/agent/delivery/send';
import { startDelivery } from '@/agent/delivery/start';
import { backOffMs, createLink, Refusal } from '@/agent/link';
import { HOUR } from '@/lib/platform/duration';
import { startServer } from '../support/servers';

/** Stores each id once, as kogut does. `weather` is how the next call goes. */
function flakyKogut(mostBytes = Infinity) {
  const kogut = { weather: 'fine', now: 0, receipts: new Map(), stored: [], bodies: [] };
  kogut.call = async (_path, { body }) => {
    if (kogut.weather === 'away') throw new Error('refused');
    if (typeof kogut.weather === 'number') throw new Refusal('no', kogut.weather);
    if (body.length > mostBytes) throw new Refusal('too large', 413);
    const { id, frames } = JSON.parse(body);
    const timed = frames.map(({ type, ageMs, data }) => ({ type, data, at: kogut.now - ageMs }));
    kogut.bodies.push(body);
    if (kogut.receipts.has(id)) expect(timed).toEqual(kogut.receipts.get(id));
    else kogut.stored.push(...timed);
    kogut.receipts.set(id, timed);
    if (kogut.weather === 'answer lost') throw new Error('reset');
  };
  kogut.drain = async (outbox) => {
    kogut.weather = 'fine';
    while (!outbox.isEmpty) await sendNext(outbox, kogut, kogut.now);
  };
  return kogut;
}

async function linkTo(handler) {
  const server = await startServer(handler);
  const link = createLink({ url: server.url, token: 'bth_secret' });
  onTestFinished(() => (link.close(), server.stop()));
  return link;
}

test('every frame is stored once, at its own time, whatever happens to requests and answers', async () => {
  const step = fc.oneof(
    fc.record({
      type: fc.constantFrom('sample', 'result'),
      text: fc.string({ unit: 'binary', maxLength: 20 }),
    }),
    fc.record({ weather: fc.constantFrom('fine', 'away', 'answer lost', 401, 429, 500, 503) }),
  );
  const property = fc.asyncProperty(fc.array(step, { size: 'large' }), async (steps) => {
    const [outbox, kogut, emitted] = [new Outbox({ deliveryBytes: 600 }), flakyKogut(), []];
    for (const { type, text, weather } of steps) {
      kogut.now += 1000;
      kogut.weather = weather;
      if (type) emitted.push({ type, data: text, at: kogut.now });
      if (type) outbox.add(type, text, kogut.now);
      else await sendNext(outbox, kogut, kogut.now).catch((error) => expect(error.name).toBe('Error'));
    }
    await kogut.drain(outbox);
    expect(kogut.stored.sort((a, b) => a.at - b.at)).toEqual(emitted);
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test('after two hours away the last hour arrives, the newest sample first, in bodies that a proxy takes', async () => {
  const [outbox, kogut] = [new Outbox(), flakyKogut(50_000)];
  for (; kogut.now < 2 * HOUR; kogut.now += 10_000) outbox.add('sample', 'x'.repeat(2000), kogut.now);
  await kogut.drain(outbox);
  const times = kogut.stored.map(({ at }) => at);
  expect([times.length, new Set(times).size, outbox.dropped]).toEqual([390, 390, 330]);
  expect(Math.min(...times)).toBeLessThan(HOUR);
  expect(JSON.parse(kogut.bodies[0]).frames.at(-1).ageMs).toBe(10_000);
});

test('a full buffer gives up its oldest frames', async () => {
  const [outbox, kogut] = [new Outbox({ keptBytes: 10_000 }), flakyKogut()];
  for (; kogut.now < 100; kogut.now++) outbox.add('sample', randomBytes(1000).toString('hex'), kogut.now);
  await kogut.drain(outbox);
  expect(kogut.stored.map(({ at }) => at)).toEqual([91, 92, 93, 94, 95, 96, 97, 98, 99]);
});

test('a delivery refused for good is dropped, and one that kogut fails on holds up no other', async () => {
  const [outbox, kogut] = [new Outbox(), flakyKogut()];
  for (const weather of [400, 500, 'fine']) {
    outbox.add('sample', weather, 0);
    await sendNext(outbox, Object.assign(kogut, { weather }), 0).catch(() => {});
  }
  await kogut.drain(outbox);
  expect(kogut.stored.map(({ data }) => data)).toEqual(['fine', 500]);
});

test('the link follows no redirect, gives up on silence, and takes no web page for an answer', async () => {
  const paths = [];
  const link = await linkTo(({ url }, response) => {
    paths.push(url);
    if (url === '/moved') response.writeHead(307, { location: '/elsewhere' }).end();
    if (url === '/half') response.write('{');
    if (url === '/page') response.end('<html>');
    if (url === '/busy') response.writeHead(503, { 'retry-after': '20' }).end();
  });
  await expect(link.call('/moved')).rejects.toThrow('redirects to /elsewhere');
  await expect(link.call('/page')).rejects.toThrow('not from kogut');
  expect(backOffMs(1, await link.call('/busy').catch((error) => error))).toBeGreaterThan(20_000);
  expect(paths).toEqual(['/moved', '/page', '/busy']);
  for (const path of ['/silent', '/half'])
    await expect(link.call(path, { timeoutMs: 50 })).rejects.toThrow('no answer within');
});

test('a refused token is explained and tried again, a stepped clock is ignored, and stopping flushes', async () => {
  const log = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => (log.mockRestore(), vi.useRealTimers()));
  const bodies = [];
  const link = await linkTo(async (request, response) => {
    bodies.push(await json(request));
    response.writeHead(bodies.length === 1 ? 401 : 204).end();
  });
  const delivery = startDelivery(link, HOUR);
  delivery.emit('sample', 1);
  vi.setSystemTime(Date.now() + 5 * HOUR);
  await expect.poll(() => log.mock.calls.join()).toMatch(/Add a server.*works again/s);
  delivery.emit('sample', 2);
  await delivery.stop();
  expect(bodies.map(({ frames }) => frames[0].data)).toEqual([1, 1, 2]);
  expect(bodies[1].id).toBe(bodies[0].id);
  expect(bodies[1].frames[0].ageMs).toBeLessThan(HOUR);
});
