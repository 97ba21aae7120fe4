import type { Hit } from '../hit';
import { bareHost } from '../sites/domain';
import { storedText } from './stored-text';

const LONGEST_PATH = 500;
const LONGEST_UTM = 200;
const PREVIEW_WORD =
  /(^|[.-])(staging|stage|stg|preview|preprod|dev|development|test|testing|qa|uat|sandbox|local|localhost|pr-?\d+)\d*[.-]/;
/** Would hide in a list, or change what stands around it. */
const UNREADABLE = /[\p{Cc}\p{Bidi_Control}]|\s$/u;
const ROUTE_IN_HASH = /^#[/!]/;
const FIRST_ROUTE = /^#!?\/?$/;
const NO_CAMPAIGN = { utmSource: null, utmMedium: null, utmCampaign: null };

export function isWithin(host: string, domain: string): boolean {
  return host === domain || host.endsWith(`.${domain}`);
}

/** The site itself, or a subdomain that is not named like a copy for trying things out. */
export function isOnSite({ hostname }: URL, domain: string): boolean {
  if (hostname === domain) return true;
  const host = bareHost(hostname);
  return isWithin(host, domain) && !PREVIEW_WORD.test(host.slice(0, -domain.length));
}

function readable(path: string): string {
  if (!path.includes('%')) return path;
  try {
    const decoded = decodeURI(path);
    return UNREADABLE.test(decoded) ? path : decoded;
  } catch {
    return path;
  }
}

export function pathOf({ pathname, hash }: URL): string {
  const route = ROUTE_IN_HASH.test(hash) ? hash.replace(/(?!^)[?&#].*/, '').replace(FIRST_ROUTE, '') : '';
  // Java servers put the session in the path of a visitor without cookies.
  return storedText(readable(pathname.replace(/;jsessionid=.*/i, '') + route), LONGEST_PATH);
}

export function campaignOf({ search, hash }: URL): Pick<Hit, keyof typeof NO_CAMPAIGN> {
  const query = hash.includes('?') ? `${search}&${hash.slice(hash.indexOf('?') + 1)}` : search;
  if (!/utm_/i.test(query)) return NO_CAMPAIGN;
  const parameters = [...new URLSearchParams(query)];
  function valueOf(wanted: string) {
    const [, value = ''] = parameters.find(([name]) => name.toLowerCase() === wanted) ?? [];
    return storedText(value, LONGEST_UTM) || null;
  }
  return {
    utmSource: valueOf('utm_source'),
    utmMedium: valueOf('utm_medium'),
    utmCampaign: valueOf('utm_campaign'),
  };
}
