import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { channelInput } from '@/lib/notify/input';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { Alarm } from '@/lib/watchdog/alarm';
import { EDGE_DEFAULTS } from '@/lib/watchdog/edge/settings';
import { CallWatch } from '@/lib/watchdog/edge/watch-calls';
import { recorderForTest } from '../client/support';

const channelOf = ({ url }) => channelInput.parse({ kind: 'webhook', name: 'ops', url, allowPrivate: true });
const eventsOf = ({ requests }) => requests.map(({ body }) => JSON.parse(body).event);
const wording = { title: 'title', lines: [], link: '' };
afterEach(() => vi.restoreAllMocks());

test('a failing channel is retried under one id, and only those who were told hear of the end', async () => {
  const [flaky, dead, gone] = await Promise.all([200, 500, 410].map((status) => recorderForTest(status)));
  flaky.script.push(500, 503);
  const alarm = new Alarm('test', 5);
  onTestFinished(() => alarm.stop());
  alarm.setChannels([dead, gone, flaky, flaky].map(channelOf));
  alarm.raise(wording);
  await expect.poll(() => flaky.requests).toHaveLength(3);
  expect(new Set(flaky.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(1);

  alarm.clear(wording);
  await expect.poll(() => eventsOf(flaky).slice(3)).toEqual(['kogut.healthy']);
  expect(eventsOf(dead)).not.toContain('kogut.healthy');
  expect(eventsOf(gone)).toEqual(['kogut.unhealthy']);
});

test('the edge speaks after two silent minutes, each hour after that, and at the next call', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const said = [];
  for (const verb of ['raise', 'clear'])
    vi.spyOn(Alarm.prototype, verb).mockImplementation(({ title }) => said.push(title));
  const during = (ms) => (vi.advanceTimersByTime(ms), said.splice(0));

  const watch = new CallWatch({ ...EDGE_DEFAULTS, token: 't', channels: [] });
  for (let call = 0; call < 100; call++) {
    expect(during(2 * MINUTE - 1)).toEqual([]);
    watch.onCall('');
  }
  expect(during(2 * MINUTE)).toEqual(['kogut is silent']);
  expect(during(HOUR - 1)).toEqual([]);
  expect(during(HOUR + 1)).toEqual(['kogut is still silent', 'kogut is still silent']);
  watch.onCall('');
  watch.onCall('');
  expect(during(MINUTE)).toEqual(['kogut is back']);
});
