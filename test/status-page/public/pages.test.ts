import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '@/lib/platform/duration';
import { html } from '@/lib/status-page/pages/html';
import { editionOf, FRONT } from '@/lib/status-page/serve/edition';
import { datesFrom, daysOf, firstDayAt } from '@/lib/status-page/snapshot/days';
import { withVerdict } from '@/lib/status-page/snapshot/verdict';

const at = Date.parse('2027-03-10T15:00Z');
const dates = datesFrom(firstDayAt(at));
const noise = (seed) => createHash('sha256').update(String(seed)).digest();
const WORDS =
  `we are seeing errors in some payments and have found the cause a recent change to our database which is
  being undone requests may be slow or fail while engineers restore capacity next update within an hour`.split(
    /\s+/,
  );
const prose = (seed, words) =>
  Array.from({ length: words }, (_, i) => WORDS[noise([seed, i])[0] % WORDS.length]).join(' ');
const facts = {
  title: 'Acme',
  url: 'https://status.acme.test',
  updatedAt: at,
  stale: false,
  monitoring: true,
};

test('values are escaped, and markup is not', () => {
  expect(html`<p title="${`"'`}">${['<&>\v', html`<br />`, 0, false, null]}</p>`.text).toBe(
    '<p title="&quot;&#39;">&lt;&amp;&gt;<br />0</p>',
  );
});

test('days show their runs and the incidents that touched them', () => {
  const stats = { up: [0, 100, 99_999, 90, 50], degraded: [0, 0, 0, 0, 50], down: [0, 0, 1, 10, 0] };
  const declared = { impact: 'outage', automatic: false, startedAt: at - 2 * DAY, resolvedAt: at - DAY };
  const bulletins = [
    { ...declared, services: [{ id: 'api' }] },
    { ...declared, startedAt: 0, services: [{ id: 'other' }] },
  ];
  const days = daysOf({ id: 'api', state: 'degraded' }, stats, { bulletins, dates, at });
  expect(days.slice(0, 5).map(({ state, uptime }) => [state, uptime])).toEqual([
    ['unknown', null],
    ['operational', 100],
    ['degraded', 99.99],
    ['outage', 90],
    ['degraded', 100],
  ]);
  expect(days.slice(-4)).toMatchObject([
    { state: 'unknown', incident: false },
    { state: 'outage', incident: true },
    { state: 'outage', incident: true },
    { state: 'degraded', incident: false, date: '2027-03-10' },
  ]);
});

const general = { resolvedAt: null, impact: 'outage', services: [] };

test.each([
  [['operational'], {}, 'operational', 'All systems operational'],
  [['operational', 'unknown'], {}, 'operational', 'No known problems'],
  [['operational'], { monitoring: false }, 'unknown', 'The current status is unknown'],
  [['operational', 'outage'], { stale: true }, 'outage', 'B is having problems'],
  [['degraded', 'degraded', 'maintenance'], {}, 'degraded', 'A and B are having problems'],
  [['maintenance', 'operational'], {}, 'maintenance', 'A is under maintenance'],
  [['operational'], { incidents: [general] }, 'outage', 'We are having problems'],
  [[], {}, 'unknown', 'No services are listed yet'],
])('%j with %j is %s', (states, given, state, verdict) => {
  const services = states.map((state, i) => ({ name: 'ABC'[i], state }));
  expect(withVerdict({ ...facts, services, incidents: [], ...given })).toMatchObject({ state, verdict });
});

test('50 services with failures on every third day and 200 long incidents stay under 20 KB', () => {
  const services = Array.from({ length: 50 }, (_, n) => {
    const down = dates.map((date) => (noise([n, date])[0] < 85 ? noise([n, date])[1] : 0));
    const days = daysOf(
      { state: 'outage' },
      { up: dates.map(() => 2880), degraded: [], down },
      { bulletins: [], dates, at },
    );
    return {
      name: prose(n, 3),
      slug: `s${n}`,
      group: `Group ${n % 8}`,
      state: 'outage',
      uptime: 99 + n / 100,
      days,
    };
  });
  const names = services.map(({ name }) => name);
  const incidents = Array.from({ length: 200 }, (_, n) => ({
    id: noise(n).toString('hex').slice(0, 16),
    title: prose(n, 10),
    startedAt: at - n * HOUR,
    resolvedAt: n < 20 ? null : at,
    services: names,
    updates: [0, 1, 2, 3].map((u) => ({
      status: 'identified',
      text: prose([n, u], n < 6 ? 500 : 5),
      at,
      editedAt: null,
    })),
  }));
  const maintenance = names.map((title, n) => ({
    title,
    services: names,
    starts: at,
    ends: at + DAY,
    running: n < 10,
  }));
  const status = withVerdict({ ...facts, services, incidents, maintenance });
  const edition = editionOf({ status, brand: facts, logo: null, takesSubscribers: true }, null);
  expect(edition.find(FRONT).gzipped.length).toBeLessThan(20_000);
});
