import { now } from '@/lib/platform/clock';
import { errorCode } from '@/lib/platform/errors';
import { clientOf, networkOf } from '@/lib/platform/http/client-address';
import { invalid, Problem } from '@/lib/platform/http/problem';
import { processWide } from '@/lib/platform/process-wide';
import { countAccepted, countRejected } from '@/lib/platform/storage/ingest-counts';
import type { Part } from '@/lib/platform/storage/sink';
import { write } from '@/lib/platform/storage/writer';
import { errorParts } from '../errors/append';
import { readErrorReport } from '../errors/report';
import type { Hit } from '../hit';
import { hitsPart } from '../traffic/append';
import { vitalsParts } from '../vitals/append';
import { readAgent } from './agent';
import { Allowance } from './allowance';
import { countryOf } from './country';
import type { TrackerBody } from './fields';
import { knownSite, type KnownSite } from './known-sites';
import { campaignOf, isOnSite, pathOf } from './page';
import { referrerSource } from './referrer';
import { saltedNumber, saltOf } from './salts';
import { originParts } from './shared-address';

const FOREIGN_KEY_VIOLATION = '23503';

const allowance = processWide(
  'tracker-allowance',
  () => new Allowance<string | number>({ burst: 30, everyMs: 500, mostKeys: 50_000 }),
);

const unknownSite = () => new Problem(404, 'no such site; add its domain in kogut first');

function refuseIfJustDeleted(error: unknown): never {
  throw errorCode(error) === FOREIGN_KEY_VIOLATION ? unknownSite() : error;
}

function pageOf(address: string): URL {
  const url = URL.parse(address);
  if (!url) throw invalid('url', "must be the page's whole address, such as https://acme.test/pricing");
  return url;
}

function partsOf(body: TrackerBody, site: KnownSite, hit: Hit): Part[] | 'extension' {
  if (body.type === 'vitals') return vitalsParts(hit, body.metrics);
  if (body.type !== 'error') return hitsPart(site, hit);
  const report = readErrorReport(body);
  return report === 'extension' ? report : errorParts(hit, report);
}

function ignored(reason: 'bot' | 'extension' | 'unknown_site', cause: string): string {
  countRejected(reason);
  return cause;
}

/** Resolves with null once the event is committed, or with the cause for leaving it out. */
export async function takeEvent(request: Request, body: TrackerBody): Promise<string | null> {
  const url = pageOf(body.url);
  const site = await knownSite(body.site);
  if (!site) throw unknownSite();
  const userAgent = request.headers.get('user-agent') ?? '';
  const agent = readAgent(userAgent);
  if (agent === 'bot') return ignored('bot', 'the User-Agent is that of a bot');
  if (!isOnSite(url, site.domain)) {
    return ignored('unknown_site', `a page on ${url.hostname || url.protocol} is not part of ${site.domain}`);
  }

  const client = await clientOf(request);
  const { address } = client;
  const siteId = site.id;
  const ts = now();
  const salt = await saltOf(site, ts).catch(refuseIfJustDeleted);
  const visitor = saltedNumber(salt, `${siteId} ${address} ${userAgent}`);
  const origin = body.type === 'pageview' ? originParts({ siteId, ts, salt, client, userAgent }) : [];
  // Where addresses are hidden, one allowance for all would hold the whole site to two events a second.
  if (!allowance.spend(address === null ? visitor : networkOf(address), ts)) {
    // Behind a proxy that is not trusted most views end here, and they are the evidence of it.
    if (origin.length > 0) await write(origin);
    throw new Problem(429, 'too many events from this address');
  }

  const parts = partsOf(body, site, {
    siteId,
    ts,
    visitor,
    path: pathOf(url),
    event: body.type === 'event' ? { name: body.name, props: body.props } : null,
    referrer: 'referrer' in body ? referrerSource(body.referrer, site.domain) : null,
    country: countryOf(address),
    ...agent,
    ...campaignOf(url),
  });
  if (parts === 'extension') return ignored(parts, 'the error is that of a browser extension');
  await write([...parts, ...origin]).catch(refuseIfJustDeleted);
  countAccepted('tracker');
  return null;
}
