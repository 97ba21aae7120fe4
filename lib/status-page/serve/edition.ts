import { describeDuration } from '@/lib/platform/duration';
import { documentOf, type Document } from '@/lib/platform/http/document';
import { DATA_HEADERS } from '@/lib/platform/http/security-headers';
import { stateBadge, uptimeBadge } from '../pages/badges';
import { dayStyle } from '../pages/bars';
import { atomFeed } from '../pages/feed';
import { frontBody, SUBSCRIBE_BUTTON } from '../pages/front-page';
import { markup } from '../pages/html';
import { historyBody, incidentBody, pathOfIncident } from '../pages/incidents';
import { publicLayout, publicPageHeaders } from '../pages/layout';
import { momentOf } from '../pages/words';
import { logoPath } from '../settings/stored';
import type { Snapshot } from '../snapshot/take';

const WEEK_SECONDS = 7 * 24 * 3600;
// With the three seconds of a snapshot, a CDN's two make five. Vercel keeps `s-maxage` to itself.
const CACHED = {
  'cache-control': `public, max-age=0, s-maxage=2, stale-if-error=${WEEK_SECONDS}`,
  'cdn-cache-control': `max-age=2, stale-if-error=${WEEK_SECONDS}`,
};
const dataHeaders = (type: string) => ({
  ...DATA_HEADERS,
  ...CACHED,
  'content-type': `${type}; charset=utf-8`,
  'access-control-allow-origin': '*',
});

export const FRONT = '/status';
export const MISSING = 'missing';

type Draft = [body: string | Buffer, headers: Record<string, string>];

/** What can be asked of a snapshot, by path. `staleForMs` is its age once it cannot be renewed. */
function draftsOf(snapshot: Snapshot, staleForMs: number | null): Map<string, () => Draft> {
  const { status, brand, logo } = snapshot;
  const notice =
    staleForMs !== null &&
    markup`<p class="card tinted degraded"><b>This page cannot be refreshed just now.</b> It shows what was known
      ${staleForMs === 0 ? 'less than a minute' : describeDuration(staleForMs)} ago, on ${momentOf(status.updatedAt)}.</p>`;
  const page = (layout: Parameters<typeof publicLayout>[1]): Draft => [
    publicLayout(brand, { ...layout, body: markup`${notice}${layout.body}` }),
    { ...publicPageHeaders(layout.style), ...CACHED },
  ];
  const asOf = markup`<p class="soft heading">Updated ${momentOf(status.updatedAt)}</p>`;
  const svg = (text: string): Draft => [text, dataHeaders('image/svg+xml')];

  const drafts = new Map<string, () => Draft>();
  drafts.set(FRONT, () =>
    page({
      body: frontBody(snapshot),
      action: snapshot.takesSubscribers && SUBSCRIBE_BUTTON,
      style: dayStyle(status.services[0]?.days ?? []),
    }),
  );
  drafts.set(MISSING, () =>
    page({
      title: 'Not found',
      body: markup`<p class="card">There is no such page. <a href="/status">See the current status</a>.</p>`,
    }),
  );
  drafts.set('/status/history', () =>
    page({ title: 'Past incidents', body: markup`${historyBody(status)}${asOf}` }),
  );
  for (const incident of status.incidents) {
    drafts.set(pathOfIncident(incident), () =>
      page({ title: incident.title, body: markup`${incidentBody(incident)}${asOf}` }),
    );
  }
  drafts.set('/status/feed.atom', () => [atomFeed(status), dataHeaders('application/atom+xml')]);
  drafts.set('/status/status.json', () => [JSON.stringify(status), dataHeaders('application/json')]);
  drafts.set('/status/badge.svg', () => svg(stateBadge('status', status.state)));
  drafts.set('/status/uptime.svg', () => svg(uptimeBadge('uptime', status.services)));
  for (const service of status.services) {
    const { name, slug, state } = service;
    const folder = `/status/services/${encodeURIComponent(slug).toLowerCase()}`;
    drafts.set(`${folder}/badge.svg`, () => svg(stateBadge(name, state)));
    drafts.set(`${folder}/uptime.svg`, () => svg(uptimeBadge(`${name} uptime`, [service])));
  }
  if (logo) {
    drafts.set(logoPath(brand)!, () => [
      logo.bytes,
      {
        ...DATA_HEADERS,
        'content-type': logo.mediaType,
        // An SVG that is opened by itself runs no script and loads nothing.
        'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox",
        'cache-control': 'public, max-age=31536000, immutable',
      },
    ]);
  }
  return drafts;
}

export interface Edition {
  find(path: string): Document | undefined;
  drawn: Map<string, Document>;
}

/** The documents of one snapshot, each drawn when it is first asked for. */
export function editionOf(
  snapshot: Snapshot,
  staleForMs: number | null,
  earlier?: Edition['drawn'],
): Edition {
  const drafts = draftsOf(snapshot, staleForMs);
  const drawn = new Map<string, Document>();
  function draw(path: string) {
    const draft = drafts.get(path);
    if (!draft) return undefined;
    const document = documentOf(...draft(), {
      status: path === MISSING ? 404 : 200,
      previous: earlier?.get(path),
    });
    drawn.set(path, document);
    return document;
  }
  return { drawn, find: (path) => drawn.get(path) ?? draw(path) };
}
