import type { Hit } from '@/lib/analytics/hit';
import { DAY, HOUR, SECOND } from '@/lib/platform/duration';

const PATHS = 20_000;
const VISITORS_WHO_RETURN = 0.15;
const VIEWS_A_VISIT = 2.5;

/** Park and Miller's generator: the same seed gives the same history. */
export function randomFrom(seed: number): () => number {
  let state = ((seed * 7919) % 2_147_483_646) + 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** One of the items, the n-th about 1/n as often as the first. */
export function zipf<T>(items: readonly T[], random: () => number): T {
  return items[Math.floor((items.length + 1) ** random()) - 1]!;
}

const numbered = (count: number, name: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => name(index));

export const paths = ['/', '/pricing', '/docs', '/blog', '/checkout'];
paths.push(
  ...numbered(PATHS - paths.length, (n) => `/${['blog', 'docs', 'products'][n % 3]}/a-page-about-topic-${n}`),
);
export const otherSites = numbered(2000, (n) => `blog-${n}.example.test`);
export const campaigns = numbered(200, (n) => `campaign-${n}`);

const referrers = ['Google', 'GitHub', 'Hacker News', 'Bing', 'Reddit', 'DuckDuckGo', ...otherSites];
const countries = 'US DE GB PL IN FR BR CA NL JP ES IT AU SE CH UA MX KR TR CZ NO DK FI AR ZA NZ'.split(' ');
const clients = [
  ['Desktop', 'Chrome', 'Windows'],
  ['Mobile', 'Safari', 'iOS'],
  ['Mobile', 'Chrome', 'Android'],
  ['Desktop', 'Chrome', 'macOS'],
  ['Desktop', 'Safari', 'macOS'],
  ['Desktop', 'Edge', 'Windows'],
  ['Desktop', 'Firefox', 'Linux'],
  ['Tablet', 'Safari', 'iOS'],
] as const;
const events = ['Sign up', 'Add to cart', 'Download', 'Purchase'];

/** A time of day; the afternoon is four times as busy as the night. */
function timeOfDay(random: () => number): number {
  for (;;) {
    const time = random() * DAY;
    if (random() * 1.6 < 1 + 0.6 * Math.cos((2 * Math.PI * (time - 14 * HOUR)) / DAY)) return time;
  }
}

function newVisitor(random: () => number) {
  const [device, browser, operatingSystem] = zipf(clients, random);
  const visitor = Math.floor(random() * 2 ** 26) * 2 ** 27 + Math.floor(random() * 2 ** 27);
  return { visitor, device, browser, operatingSystem, country: zipf(countries, random) };
}

/** A UTC day with exactly `views` page views, in visits, and a custom event after one in fifty. In order of time. */
export function hitsOfDay(siteId: number, day: number, views: number): Hit[] {
  const random = randomFrom(day / DAY);
  const hits: Hit[] = [];
  let who = newVisitor(random);
  for (let left = views; left > 0;) {
    if (random() > VISITORS_WHO_RETURN) who = newVisitor(random);
    const { visitor, device, browser, operatingSystem, country } = who;
    let ts = day + Math.floor(timeOfDay(random));
    let isEntry = true;
    do {
      const hasCampaign = isEntry && random() < 0.1;
      const view: Hit = {
        siteId,
        ts,
        visitor,
        path: zipf(paths, random),
        event: null,
        referrer: isEntry && random() < 0.6 ? zipf(referrers, random) : null,
        country,
        device,
        browser,
        operatingSystem,
        utmSource: hasCampaign ? zipf(['newsletter', 'google', 'partner'], random) : null,
        utmMedium: hasCampaign ? zipf(['email', 'cpc', 'social'], random) : null,
        utmCampaign: hasCampaign ? zipf(campaigns, random) : null,
      };
      hits.push(view);
      if (random() < 0.02) {
        const props = { plan: zipf(['free', 'team', 'business'], random) };
        hits.push({ ...view, event: { name: zipf(events, random), props } });
      }
      isEntry = false;
      ts += Math.floor((5 + 120 * random()) * SECOND);
    } while (--left > 0 && ts < day + DAY && random() > 1 / VIEWS_A_VISIT);
  }
  return hits.sort((a, b) => a.ts - b.ts);
}
