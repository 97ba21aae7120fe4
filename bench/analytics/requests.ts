import { randomFrom, zipf } from '@/demo/history/random';
import { campaigns, otherSites, paths } from './audience';

export const DOMAIN = 'acme.test';
const VIEWS_A_VISITOR = 3;
const AT_ONCE = 1000;

const WEBKIT = 'AppleWebKit/537.36 (KHTML, like Gecko)';
const SAFARI = 'AppleWebKit/605.1.15 (KHTML, like Gecko)';

const agents = Array.from({ length: 250 }, (_, n) => {
  const major = 145 - (n % 25);
  const chrome = `Chrome/${major}.0.${7400 - n}.${n % 97}`;
  const [ios, minor] = [18 - (n % 4), n % 7];
  return [
    `(Windows NT 10.0; Win64; x64) ${WEBKIT} ${chrome} Safari/537.36`,
    `(iPhone; CPU iPhone OS ${ios}_${minor} like Mac OS X) ${SAFARI} Version/${ios}.${minor} Mobile/15E148 Safari/604.1`,
    `(Linux; Android ${15 - (n % 6)}; SM-A${100 + n}B) ${WEBKIT} ${chrome} Mobile Safari/537.36`,
    `(Macintosh; Intel Mac OS X 10_15_7) ${WEBKIT} ${chrome} Safari/537.36`,
    `(Macintosh; Intel Mac OS X 10_15_7) ${SAFARI} Version/${ios}.${minor} Safari/605.1.15`,
    `(Windows NT 10.0; Win64; x64) ${WEBKIT} ${chrome} Safari/537.36 Edg/${major}.0.${3400 - n}.0`,
    `(X11; Linux x86_64; rv:${major}.0) Gecko/20100101 Firefox/${major}.0`,
    `(iPad; CPU OS ${ios}_${minor} like Mac OS X) ${SAFARI} Version/${ios}.${minor} Mobile/15E148 Safari/604.1`,
  ].map((rest) => `Mozilla/5.0 ${rest}`);
}).flat();

const referrers = ['www.google.com', 'github.com', 'news.ycombinator.com', 'www.bing.com', ...otherSites];

/**
 * Whole HTTP requests, as a proxy passes them on; the visitors' addresses appear only in its header.
 * A thousand visitors are on the site at a time, and each views three pages.
 */
export function viewRequests(host: string, count: number): Buffer[] {
  const random = randomFrom(1);
  return Array.from({ length: count }, (_, turn) => {
    const round = Math.floor(turn / AT_ONCE);
    const visitor = Math.floor(round / VIEWS_A_VISITOR) * AT_ONCE + (turn % AT_ONCE);
    const own = randomFrom(visitor * 104_729);
    const address = [70 + Math.floor(own() * 25), visitor & 255, (visitor >> 8) & 255, 1 + (visitor >> 16)];
    const isEntry = round % VIEWS_A_VISITOR === 0;
    // Every fifth view walks through all the paths, so that none is missing.
    const path = turn % 5 === 0 ? paths[(turn / 5) % paths.length] : zipf(paths, random);
    const campaign = `?utm_source=newsletter&utm_medium=email&utm_campaign=${zipf(campaigns, random)}`;
    const body = JSON.stringify({
      type: 'pageview',
      site: DOMAIN,
      url: `https://${DOMAIN}${path}${isEntry && random() < 0.1 ? campaign : ''}`,
      referrer: `https://${isEntry ? zipf(referrers, random) : DOMAIN}/`,
    });
    const lines = [
      'POST /e HTTP/1.1',
      `Host: ${host}`,
      `User-Agent: ${zipf(agents, own)}`,
      `X-Forwarded-For: ${address.join('.')}`,
      `Origin: https://${DOMAIN}`,
      'Content-Type: text/plain;charset=UTF-8',
      `Content-Length: ${body.length}`,
    ];
    return Buffer.from(`${lines.join('\r\n')}\r\n\r\n${body}`);
  });
}
