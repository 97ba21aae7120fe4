import type { Audience } from '@/demo/history/hits';
import { zipf } from '@/demo/history/random';

const PATHS = 20_000;

const numbered = (count: number, name: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => name(index));

export const paths = ['/', '/pricing', '/docs', '/blog', '/checkout'];
paths.push(
  ...numbered(PATHS - paths.length, (n) => `/${['blog', 'docs', 'products'][n % 3]}/a-page-about-topic-${n}`),
);
export const otherSites = numbered(2000, (n) => `blog-${n}.example.test`);
export const campaigns = numbered(200, (n) => `campaign-${n}`);

const events = ['Sign up', 'Add to cart', 'Download', 'Purchase'];

export const audience: Audience = {
  paths,
  campaigns,
  referrers: ['Google', 'GitHub', 'Hacker News', 'Bing', 'Reddit', 'DuckDuckGo', ...otherSites],
  countries: 'US DE GB PL IN FR BR CA NL JP ES IT AU SE CH UA MX KR TR CZ NO DK FI AR ZA NZ'.split(' '),
  eventAfter(_, random) {
    if (random() >= 0.02) return null;
    const props = { plan: zipf(['free', 'team', 'business'], random) };
    return { name: zipf(events, random), props };
  },
};
