import type { Hit } from '@/lib/analytics/hit';
import { DAY, SECOND } from '@/lib/platform/duration';
import { startLoop, type Running } from '@/lib/platform/running';
import { floorTo } from '@/lib/platform/storage/align';
import { shopUrlOf, SITE, urlOf, type Plan } from '../plan';
import { NETWORKS, REFERRERS, reportsAfter, shopHitsOf } from '../shop/audience';
import { send } from './send';

const TICK_MS = 2 * SECOND;

const PLATFORMS: Record<string, string> = {
  'Windows Desktop': 'Windows NT 10.0; Win64; x64',
  'macOS Desktop': 'Macintosh; Intel Mac OS X 10_15_7',
  'Linux Desktop': 'X11; Linux x86_64; rv:140.0',
  'Android Mobile': 'Linux; Android 10; K',
  'iOS Mobile': 'iPhone; CPU iPhone OS 18_5 like Mac OS X',
  'iOS Tablet': 'iPad; CPU OS 18_5 like Mac OS X',
};

function userAgentOf({ operatingSystem, device, browser }: Hit): string {
  const mobile = device === 'Desktop' ? '' : 'Mobile ';
  const chrome = `AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 ${mobile}Safari/537.36`;
  const products: Record<string, string> = {
    Chrome: chrome,
    Edge: `${chrome} Edg/140.0.0.0`,
    Safari: `AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 ${mobile}Safari/605.1.15`,
    Firefox: 'Gecko/20100101 Firefox/140.0',
  };
  return `Mozilla/5.0 (${PLATFORMS[`${operatingSystem} ${device}`]}) ${products[browser!]}`;
}

/** Asks the shop for the page, and posts what the tracker would. */
function visit(plan: Plan, hit: Hit): void {
  const { path, event, visitor, referrer, utmSource, utmMedium, utmCampaign } = hit;
  const campaign = utmCampaign
    ? `?utm_source=${utmSource}&utm_medium=${utmMedium}&utm_campaign=${utmCampaign}`
    : '';
  const headers = {
    'user-agent': userAgentOf(hit),
    'x-forwarded-for': `${NETWORKS[hit.country!]}.${visitor % 251}.${visitor % 241}`,
  };
  const onPage = { site: SITE, url: shopUrlOf(plan) + path + campaign };
  const post = (body: object) =>
    send('POST', `${plan.kogutUrl}/e`, JSON.stringify({ ...onPage, ...body }), headers);

  if (event) return post({ type: 'event', ...event });
  send('GET', urlOf(plan, 'storefront') + path);
  post({ type: 'pageview', referrer: referrer && REFERRERS[referrer] });
  const { vitals, error } = reportsAfter(hit, Math.random);
  if (vitals) post({ type: 'vitals', metrics: vitals });
  if (error) post({ type: 'error', ...error });
}

export function startVisitors(plan: Plan): Running {
  let today = { day: NaN, hits: [] as Hit[] };
  let until = Date.now();
  return startLoop('visitors', TICK_MS, () => {
    // After the machine slept, those who would have come are not made up for.
    const from = Math.max(until, Date.now() - 5 * TICK_MS);
    until = Date.now();
    const day = floorTo(until, DAY);
    if (today.day !== day) today = { day, hits: shopHitsOf(0, day) };
    for (const hit of today.hits) if (hit.ts >= from && hit.ts < until) visit(plan, hit);
    return Promise.resolve();
  });
}
