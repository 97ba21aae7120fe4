import type { Hit } from '@/lib/analytics/hit';
import { DAY, HOUR, SECOND } from '@/lib/platform/duration';
import { randomFrom, zipf } from './random';

const VISITORS_WHO_RETURN = 0.15;
const VIEWS_A_VISIT = 2.5;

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

/** What a site's visitors see and where they come from, each list with the commonest first. */
export interface Audience {
  paths: string[];
  referrers: string[];
  campaigns: string[];
  countries: string[];
  /** The custom event that follows a view, if any. */
  eventAfter: (path: string, random: () => number) => Hit['event'];
}

/** A time of day; the afternoon is four times as busy as the night. */
function timeOfDay(random: () => number): number {
  for (;;) {
    const time = random() * DAY;
    if (random() * 1.6 < 1 + 0.6 * Math.cos((2 * Math.PI * (time - 14 * HOUR)) / DAY)) return time;
  }
}

function newVisitor(countries: string[], random: () => number) {
  const [device, browser, operatingSystem] = zipf(clients, random);
  const visitor = Math.floor(random() * 2 ** 26) * 2 ** 27 + Math.floor(random() * 2 ** 27);
  return { visitor, device, browser, operatingSystem, country: zipf(countries, random) };
}

/** A UTC day with exactly `views` page views, in visits. In order of time. */
export function hitsOfDay(audience: Audience, siteId: number, day: number, views: number): Hit[] {
  const { paths, referrers, campaigns, countries, eventAfter } = audience;
  const random = randomFrom(day / DAY);
  const hits: Hit[] = [];
  let who = newVisitor(countries, random);
  for (let left = views; left > 0;) {
    if (random() > VISITORS_WHO_RETURN) who = newVisitor(countries, random);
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
      const event = eventAfter(view.path, random);
      if (event) hits.push({ ...view, event });
      isEntry = false;
      ts += Math.floor((5 + 120 * random()) * SECOND);
    } while (--left > 0 && ts < day + DAY && random() > 1 / VIEWS_A_VISIT);
  }
  return hits.sort((a, b) => a.ts - b.ts);
}
