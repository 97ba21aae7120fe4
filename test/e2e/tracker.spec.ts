import { findChromium } from '../../scripts/chromium';
import { expect, test as base, usePanel } from './support';
import { openUndriven, startSite, VISITOR_FLAGS } from './tracked-site';

const panel = usePanel();

const test = base.extend({
  site: async ({ context: _ }, run) => {
    const site = await startSite(panel.url);
    await run(site);
    await site.stop();
  },
  /** A page of the tracked site, with what was thrown in it. */
  visitor: async ({ context }, run) => {
    const page = Object.assign(await context.newPage(), { thrown: [] });
    page.on('pageerror', (error) => page.thrown.push(error.message));
    await run(page);
  },
});
test.use({ launchOptions: { executablePath: findChromium(), args: VISITOR_FLAGS } });

const PROXIED = '<script defer src="/stats/b.js" data-site="acme.test"></script>';
const STAND_IN = 'window.kogut ||= (...call) => (kogut.q ||= []).push(call);';

const addSite = async (domain) => (await panel.api('POST', '/sites', { domain })).snippet;

/** Waits until the lists that `expected` names hold exactly those counts. */
function expectCounts(domain, expected) {
  async function read() {
    const { dimensions } = await panel.api('GET', `/analytics?site=${domain}&range=24h`);
    const counts = (list) =>
      Object.fromEntries(dimensions[list].rows.map(({ name, views }) => [name, views]));
    return Object.fromEntries(Object.keys(expected).map((list) => [list, counts(list)]));
  }
  return expect.poll(read, { intervals: [100] }).toEqual(expected);
}

/** What was posted before a last event, which shows that nothing more is on its way. */
async function postsOf(site, page) {
  await page.evaluate(() => kogut('last'));
  await expect.poll(() => site.posts.map(({ name }) => name), { intervals: [20] }).toContain('last');
  return site.posts.splice(0).filter(({ name }) => name !== 'last');
}

const pathsOf = (posts) => posts.map(({ url }) => url.replace(/^http:\/\/[^/]+/, '')).sort();

test('a plain site counts its views, source, events, errors and vitals', async ({ site, visitor }) => {
  const tag = await addSite('plain.test');
  site.headers = { 'cross-origin-embedder-policy': 'require-corp' };
  site.pages = {
    '/links': `<a href="${site.at('www.plain.test', '/?utm_source=letter&token=secret')}">Acme</a>`,
    '/': `${tag.replace('defer', 'defer data-vitals')}${tag.replace('b.js', 'script.js')}
      <script>${STAND_IN} kogut('Early')</script><h1>Welcome</h1>
      <a href="/pricing" onclick="kogut('Leave', { to: 'pricing' })">Pricing</a>`,
    '/pricing': `${tag}<button onclick="cart.add()">Buy</button>`,
  };
  await visitor.goto(site.at('blog.test', '/links'));
  await Promise.all([visitor.waitForResponse('**/v.js'), visitor.getByText('Acme').click()]);
  await visitor.waitForFunction(() => performance.getEntriesByName('first-contentful-paint').length > 0);
  await visitor.getByText('Welcome').click();
  await visitor.waitForFunction(() => performance.getEntriesByType('first-input').length > 0);
  await visitor.evaluate(
    (url) => import(url).then(() => new Promise(requestIdleCallback)),
    `${panel.url}/v.js`,
  );
  await visitor.getByText('Pricing').click();
  await visitor.waitForURL('**/pricing');
  await visitor.getByText('Buy').click();

  await expectCounts('plain.test', {
    pages: { '/': 1, '/pricing': 1 },
    // A visit's source holds for all its views.
    referrers: { 'blog.test': 2 },
    utmSources: { letter: 2 },
    events: { Early: 1, Leave: 1 },
  });
  const rowsOf = (list) => async () => (await panel.api('GET', `/analytics/${list}?site=plain.test`)).rows;
  await expect
    .poll(rowsOf('errors'), { intervals: [100] })
    .toMatchObject([{ message: 'ReferenceError: cart is not defined', count: 1 }]);
  const once = { samples: 1 };
  await expect
    .poll(rowsOf('vitals'), { intervals: [100] })
    .toMatchObject([{ name: '/', vitals: { TTFB: once, FCP: once, LCP: once, CLS: once, INP: once } }]);
});

async function navigateInPage(page) {
  await page.evaluate(() => {
    history.replaceState({ scroll: 1 }, '');
    history.replaceState(null, '', '/#/');
    history.pushState(null, '', '/cart');
    history.replaceState(null, '', '/cart?step=2');
    dispatchEvent(new PopStateEvent('popstate'));
    location.hash = 'reviews';
    history.replaceState(null, '', '/app');
    location.hash = '/inbox';
  });
  await page.evaluate(() => (location.hash = '/inbox?unread'));
  await page.evaluate(() => (location.hash = '!/sent'));
  await page.goBack();
}

test('a single-page site counts each navigation once', async ({ site, visitor }) => {
  site.pages['*'] = await addSite('spa.test');
  await visitor.goto(site.at('spa.test'));
  await navigateInPage(visitor);
  await expectCounts('spa.test', {
    pages: { '/': 1, '/cart': 1, '/app': 1, '/app#/inbox': 2, '/app#!/sent': 1 },
  });
  expect(visitor.thrown).toEqual([]);
});

test('only the first view has the referrer and none a cookie, with or without the Navigation API', async ({
  site,
  visitor,
}) => {
  site.headers = { 'set-cookie': 'session=1' };
  for (const setUp of ['', '<script>window.navigation = undefined</script>']) {
    site.pages['*'] = setUp + PROXIED;
    await visitor.goto(site.at('acme.test'), { referer: 'http://blog.test/' });
    await navigateInPage(visitor);
    const posts = await postsOf(site, visitor);
    expect(pathsOf(posts)).toEqual([
      '/',
      '/app',
      '/app#!/sent',
      '/app#/inbox',
      '/app#/inbox?unread',
      '/cart',
    ]);
    expect(pathsOf(posts.filter(({ referrer }) => referrer))).toEqual(['/']);
    expect(posts.filter(({ cookie }) => cookie)).toEqual([]);
    await visitor.goto('about:blank');
  }
  expect(site.asked).not.toContain('/stats/v.js');
});

test('a prerendered page counts once it is shown, and again from the back-forward cache', async ({
  site,
}) => {
  const tag = await addSite('localhost');
  const prerendered = (name) => `${tag}<script>addEventListener('load', () => {
    kogut('${name}');
    if (document.prerendering) localStorage.${name} = 1;
  })</script>`;
  site.pages = {
    '/': `${tag}<script type="speculationrules">{"prerender": [{"urls": ["/never", "/shown"]}]}</script>
      <script>const wait = setInterval(() => {
        if (localStorage.never && localStorage.shown) clearInterval(wait), location.assign('/shown');
      }, 20)</script>`,
    '/never': prerendered('never'),
    '/shown': `${prerendered('shown')}<script>
      document.onprerenderingchange = () => setTimeout(() => location.assign('/away'));
      onpageshow = ({ persisted }) => persisted && kogut('restored');
    </script>`,
    '/away': `${tag}<script>onload = () => setTimeout(() => history.back())</script>`,
  };
  const browser = openUndriven(site.at('localhost'));
  try {
    await expectCounts('localhost', {
      pages: { '/': 1, '/shown': 2, '/away': 1 },
      events: { shown: 1, restored: 1 },
    });
  } finally {
    await browser.close();
  }
});

test('errors are sent once each, ten at most, and within the size limit', async ({ site, visitor }) => {
  site.pages['*'] = `${PROXIED}<img src="http://nowhere.invalid/"><script>onload = () => {
    const fail = (thrown) => setTimeout(() => { throw thrown });
    for (let turn = 0; turn < 50; turn++) fail(new TypeError('again'));
    fail(new Error('語'.repeat(20000)));
    fail('text');
    Promise.reject(new RangeError('rejected'));
    Promise.reject({ message: 'plain' });
    Promise.reject();
    Promise.reject(Object.create(null));
    window.loop = () => { for (let turn = 0; turn < 50; turn++) fail(new Error('turn ' + turn)) };
  }</script>`;
  await visitor.goto(site.at('acme.test', `/?${'q'.repeat(9000)}`));
  await expect.poll(() => site.posts.length, { intervals: [20] }).toBe(7);
  await visitor.evaluate(() => new Promise((resolve) => (loop(), setTimeout(resolve))));
  const errors = (await postsOf(site, visitor)).filter(({ type }) => type === 'error');
  const framed = expect.stringMatching(/at .*acme\.test/);
  expect(errors).toHaveLength(10);
  expect(errors).toEqual(
    expect.arrayContaining(
      [
        { message: 'TypeError: again', source: expect.stringContaining('acme.test'), line: 3, stack: framed },
        { message: `Error: ${'語'.repeat(293)}`, stack: framed },
        { message: 'RangeError: rejected', stack: framed },
        { message: 'text' },
        { message: 'plain' },
        { message: 'undefined' },
      ].map((fields) => expect.objectContaining(fields)),
    ),
  );
  expect(Math.max(...errors.map(({ bytes }) => bytes))).toBeLessThanOrEqual(8192);
});

test('a link leaves this browser out, and another counts it again', async ({ site, visitor }) => {
  site.pages['*'] = PROXIED;
  await visitor.goto(site.at('acme.test', '/#kogut-ignore'));
  await visitor.goto(site.at('acme.test', '/mine'));
  await visitor.evaluate(() => kogut('Mine'));
  await visitor.goto(site.at('acme.test', '/mine#kogut-count'));
  await visitor.goto(site.at('acme.test', '/counted'));
  await visitor.goto(site.at('acme.test', '/counted#kogut-ignore'));
  await visitor.goto(site.at('acme.test', '/mine-again'));
  await visitor.goto(site.at('acme.test', '/#kogut-count'));
  expect(pathsOf(await postsOf(site, visitor))).toEqual(['/#kogut-count', '/counted', '/mine#kogut-count']);
});

test('a sandbox without storage still counts, and bad properties cost no event', async ({
  site,
  visitor,
}) => {
  site.pages = { '/': '<iframe sandbox="allow-scripts" src="/framed"></iframe>', '/framed': PROXIED };
  await visitor.goto(site.at('acme.test'));
  const frame = visitor.frames()[1];
  await frame.evaluate(() => {
    kogut('Circular', window);
    kogut('Huge', Object.fromEntries(Array.from({ length: 5000 }, (_, key) => [key, key])));
    kogut(1n);
  });
  const posts = await postsOf(site, frame);
  expect(posts.map(({ type, name, props }) => props ?? name ?? type).sort()).toEqual([
    'Circular',
    'Huge',
    'pageview',
  ]);
  expect(visitor.thrown).toEqual([]);
});

test('a policy that refuses posts, or a server that is down, throws nothing', async ({ site, visitor }) => {
  site.pages['*'] = PROXIED.replace('defer', 'defer data-vitals');
  site.headers = {
    'content-security-policy': `connect-src 'none'; script-src ${site.at('acme.test', '/stats/b.js')}`,
  };
  await visitor.goto(site.at('acme.test'));
  await visitor.evaluate(() => (kogut('Refused'), history.pushState(null, '', '/next')));
  expect([site.posts, site.asked.includes('/stats/v.js')]).toEqual([[], false]);

  site.headers = {};
  await visitor.reload();
  await postsOf(site, visitor);
  await site.stop();
  await Promise.all([visitor.waitForEvent('requestfailed'), visitor.evaluate(() => kogut('Lost'))]);
  await visitor.evaluate(() => new Promise(requestIdleCallback));
  expect(visitor.thrown).toEqual([]);
});
