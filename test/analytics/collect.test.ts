import fc from 'fast-check';
import { beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { readAgent } from '@/lib/analytics/collect/agent';
import { campaignOf, isOnSite, pathOf } from '@/lib/analytics/collect/page';
import { pruneVisitorMarks } from '@/lib/analytics/collect/prune';
import { referrerSource } from '@/lib/analytics/collect/referrer';
import { normalDomain } from '@/lib/analytics/sites/domain';
import { db } from '@/lib/platform/database/client';
import { processWide } from '@/lib/platform/process-wide';
import { serverSetting } from '@/lib/platform/server-settings';
import { handleApi } from '@/lib/root/api';
import { requestFrom } from '../platform/requests';
import { stopClockAt } from '../support/clock';
import { useKogut } from '../support/kogut';
import { BROWSER, viewOf } from './tracker-client';

const SEEDED = { seed: 5, numRuns: 200 };

describe('reading', () => {
  test.each([
    ['WWW.Acme.Test.', 'acme.test'],
    ['//acme.test:8080/a b', 'acme.test'],
    ['Żółw.test', 'xn--w-uga1v8h.test'],
    ['http://localhost:3000', 'localhost'],
    ['www.test', 'www.test'],
    ...['acme', 'a b.test', 'me@acme.test', '*.acme.test', 'ftp://acme.test', 'a".test'].map((it) => [
      it,
      null,
    ]),
  ])('the domain %s is %s', (typed, domain) => expect(normalDomain(typed)).toBe(domain));

  test.each([
    ['/caf%C3%A9/a%2Fb?token=1#top', '/café/a%2Fb'],
    ['/100%/%00', '/100%/%00'],
    ['/a%0Ab', '/a%0Ab'],
    ['/#/cart?code=1', '/#/cart'],
    ['/app#!/cart', '/app#!/cart'],
    ['/#/', '/'],
    ['/a;jsessionid=1F', '/a'],
  ])('the path of %s is %s', (path, kept) => expect(pathOf(new URL(path, 'https://a.test'))).toBe(kept));

  test('any path is kept short, storable and without a query', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary', maxLength: 700, size: 'max' }), (text) => {
        expect(pathOf(new URL(`https://a.test/${text}?secret`))).toMatch(
          /^\/[^?\p{Cc}\p{Surrogate}]{0,499}$/u,
        );
      }),
      SEEDED,
    );
  });

  test('campaigns are read from the query, also that of a hash route', () => {
    expect(campaignOf(new URL('https://a.test/?UTM_Source=a+b&utm_medium=#/x?utm_campaign=%C3%A9'))).toEqual({
      utmSource: 'a b',
      utmMedium: null,
      utmCampaign: 'é',
    });
  });

  test.each([
    ...['WWW.acme.test:8443', 'shop.acme.test', 'developer.acme.test'].map((host) => [host, true]),
    ...[
      'localhost',
      'acme.vercel.app',
      'notacme.test',
      'staging.acme.test',
      'pr-12.acme.test',
      'shop-dev2.acme.test',
    ].map((host) => [host, false]),
  ])('%s is on acme.test: %s', (host, isOn) =>
    expect(isOnSite(new URL(`https://${host}`), 'acme.test')).toBe(isOn),
  );

  test.each([
    ['https://www.google.co.uk/', 'Google'],
    ['android-app://com.google.android.googlequicksearchbox/', 'Google'],
    ['android-app://com.Slack', 'Slack'],
    ['https://mail.google.com/', 'Gmail'],
    ['https://docs.google.com/a', 'docs.google.com'],
    ['https://t.co/x', 'X'],
    ['https://l.facebook.com/l.php?u=1', 'Facebook'],
    ['https://me:secret@WWW.Blog.test:81/a?b', 'blog.test'],
    ['https://www.acme.test/', null],
    ['https://shop.acme.test/', null],
    ['nonsense', null],
  ])('the referrer %s is %s', (referrer, source) =>
    expect(referrerSource(referrer, 'acme.test')).toBe(source),
  );

  test('no piece of an unknown user agent is kept', () => {
    expect(
      readAgent('Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Mine/1.0').browser,
    ).not.toMatch(/Mine|Mozilla/);
  });
});

describe('POST /e', () => {
  const kogut = useKogut({ worker: false });
  const hour = 3_600_000;
  // Half an hour before midnight in Tehran.
  const EVENING = new Date().setUTCHours(20, 0, 0, 0);
  let clock, site;
  let sites = 0;

  beforeAll(() => serverSetting.write(db(), { trustedProxies: ['10.9.9.9'] }));
  beforeEach(async () => {
    clock = stopClockAt(EVENING);
    site = `site${++sites}.test`;
    await kogut.admin.post('/api/v1/sites', { domain: site, timezone: 'Asia/Tehran' });
  });

  function send(body, peer = `203.0.113.${sites}`, headers = {}) {
    const marked = requestFrom(peer, { 'user-agent': BROWSER, ...headers }).headers;
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    return handleApi(new Request('http://localhost/e', { method: 'POST', headers: marked, body: text }));
  }
  const many = (count, each) => Promise.all(Array.from({ length: count }, (_, index) => each(index)));
  const get = async (path) => (await kogut.admin.get(`/api/v1/${path}`)).body;
  const analytics = () => get(`analytics?site=${site}&from=${EVENING - hour}&to=${clock.now() + 1}`);
  async function rejected(reason) {
    const { body } = await kogut.admin.get('/metrics');
    return Number(new RegExp(`reason="${reason}"} (\\d+)`).exec(body)[1]);
  }

  test('a view is described, and nothing that names its sender is stored', async () => {
    const view = {
      ...viewOf(site, '/a?utm_source=news&token=hunter2'),
      referrer: 'https://google.de/?q=hunter2',
    };
    const answer = await send({ ...view, site: `WWW.${site}` }, '8.8.8.8');
    expect([answer.status, answer.headers.get('access-control-allow-origin')]).toEqual([202, '*']);
    await send({ ...view, type: 'event', name: ' sign\0up ', props: { seats: 3, none: null } }, '8.8.8.8');
    const { dimensions } = await analytics();
    expect(
      Object.fromEntries(Object.entries(dimensions).map(([list, { rows }]) => [list, rows[0]?.name])),
    ).toMatchObject({
      pages: '/a',
      referrers: 'Google',
      countries: 'US',
      devices: 'Desktop',
      browsers: 'Chrome',
      operatingSystems: 'Windows',
      utmSources: 'news',
      events: 'sign up',
    });
    const tables = await db().$client`select tablename from pg_tables where schemaname = 'public'`;
    const everything = await db().$client.unsafe(
      tables.map(({ tablename }) => `select t::text from "${tablename}" t`).join(' union all '),
    );
    expect(JSON.stringify(everything)).not.toMatch(/8\.8\.8\.8|Mozilla|hunter2/);
  });

  test('an address is one visitor in every form and process, until midnight in the zone', async () => {
    await send(viewOf(site), '198.51.100.7');
    await send(viewOf(site), '::ffff:198.51.100.7');
    processWide('visitor-salts').clear();
    await send(viewOf(site), '::ffff:10.9.9.9', { 'x-forwarded-for': '198.51.100.7:4711' });
    vi.stubEnv('VERCEL', '1');
    await send(viewOf(site), '', { 'x-vercel-forwarded-for': '198.51.100.7' });
    vi.unstubAllEnvs();
    clock.advance(hour / 2 - 1);
    await send(viewOf(site), '198.51.100.7');
    expect((await analytics()).totals).toMatchObject({ views: 5, visitors: 1 });

    clock.advance(15_000);
    await pruneVisitorMarks();
    expect(
      await db().$client`select site_id from visitor_salts union select site_id from view_origins`,
    ).toEqual([]);
    await send(viewOf(site), '198.51.100.7');
    expect((await analytics()).totals).toMatchObject({ views: 6, visitors: 2 });
  });

  test("a change of zone does not count the day's visitors again", async () => {
    await send(viewOf(site));
    await kogut.admin.put(`/api/v1/sites/${site}`, { timezone: 'Europe/Warsaw' });
    processWide('known-sites').readAt = -Infinity;
    await send(viewOf(site));
    expect((await analytics()).totals).toMatchObject({ views: 2, visitors: 1 });
  });

  test('an event may be named by a number', async () => {
    await send({ ...viewOf(site), type: 'event', name: 404 });
    expect((await analytics()).dimensions.events.rows).toMatchObject([{ name: '404' }]);
  });

  test('what is not counted says why, and has its counter', async () => {
    const view = viewOf(site);
    for (const [body, status, reason, cause, headers] of [
      ['', 400, 'invalid', 'the body is empty'],
      ['{', 400, 'invalid', 'not valid JSON'],
      [{ ...view, type: 'click' }, 422, 'invalid', 'type: must be one of'],
      [{ ...view, url: '/a' }, 422, 'invalid', 'url: must be'],
      [{ ...view, type: 'event', name: ' ' }, 422, 'invalid', 'name: must not be empty'],
      [{ ...view, referrer: 'x'.repeat(8192) }, 413, 'invalid', '8 KiB'],
      [viewOf('other.test'), 404, 'unknown_site', 'no such site'],
      [{ ...view, url: 'http://localhost:3000/' }, 202, 'unknown_site', 'localhost is not part of'],
      [view, 202, 'bot', 'bot', { 'user-agent': 'Googlebot/2.1' }],
      [
        { ...view, type: 'error', message: 'x', source: 'chrome-extension://a/b.js' },
        202,
        'extension',
        'extension',
      ],
    ]) {
      const before = await rejected(reason);
      const answer = await send(body, undefined, headers);
      expect([answer.status, answer.headers.get('access-control-allow-origin')]).toEqual([status, '*']);
      expect(await answer.text()).toContain(cause);
      expect(await rejected(reason)).toBe(before + 1);
    }
    expect((await analytics()).firstViewAt).toBeNull();
    expect((await kogut.anonymous.send('OPTIONS', '/e')).status).toBe(204);
    expect((await kogut.anonymous.get('/e')).status).toBe(405);
  });

  test('an address has 30 events, then two a second, and reloading raises no warning', async () => {
    const taken = async (count) =>
      (await many(count, () => send(viewOf(site)))).filter(({ ok }) => ok).length;
    expect(await taken(35)).toBe(30);
    const refused = await send(viewOf(site));
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '1']);
    clock.advance(1000);
    expect(await taken(5)).toBe(2);
    expect(await rejected('rate_limited')).toBe(9);
    expect(await analytics()).toMatchObject({ totals: { views: 32 }, sharedAddress: null });
  });

  test('a public address that hides the visitors is flagged, and not named', async () => {
    await many(20, (index) => send(viewOf(site), '198.51.100.9', { 'x-real-ip': `192.0.2.${index}` }));
    expect((await analytics()).sharedAddress).toEqual({ sharePercent: 100, forwarded: true, proxy: null });
    expect((await get('warnings')).untrustedProxy).toBeNull();
    await many(5, (index) => send(viewOf(site), `192.0.2.${index}`));
    expect((await analytics()).sharedAddress).toBeNull();
  });

  test('an office behind one private address is no proxy', async () => {
    await many(20, (index) =>
      send(viewOf(site), '10.0.0.3', { 'user-agent': BROWSER.replace('140', 100 + index) }),
    );
    expect((await analytics()).sharedAddress).toEqual({ sharePercent: 100, forwarded: false, proxy: null });
  });

  test('a private proxy is named until it is trusted, by limited views too', async () => {
    await many(5, (index) => send(viewOf(site), `192.0.2.${index}`));
    await many(95, (index) =>
      send(viewOf(site), '::ffff:10.0.0.2', { 'x-forwarded-for': `192.0.2.${index}` }),
    );
    expect((await analytics()).sharedAddress).toEqual({
      sharePercent: 95,
      forwarded: true,
      proxy: '10.0.0.2',
    });
    expect((await get('warnings')).untrustedProxy).toEqual({ address: '10.0.0.2', sharePercent: 95 });
    await serverSetting.write(db(), { trustedProxies: ['10.0.0.0/24'] });
    expect((await get('warnings')).untrustedProxy).toBeNull();
  });
});
